#include "render/integrators/whitted.h"

#include <limits>

#include "accel/lane_loops.h"
#include "base/limits.h"

namespace nr {
namespace {

/// The courses' staff followed every ray, so there the budget only stops a runaway.
int ray_budget_of(const RenderRules& rules) {
  constexpr std::int64_t kCourseFactor = 1024;
  const std::int64_t budget = limit_of(Limit::Rays) * (rules.tracks_media ? 1 : kCourseFactor);
  return static_cast<int>(std::min<std::int64_t>(budget, std::numeric_limits<int>::max()));
}

}  // namespace

WhittedIntegrator::WhittedIntegrator(const View& view, bool keeps_alpha)
    : view_(view),
      rules_(material_rules_of(view.rules)),
      tracer_(*view.world, *view.kernel),

      media_(rules_),
      has_media_(view.rules.tracks_media &&
                 view.world->top().node->summary().see_through.transmits),
      keeps_alpha_(keeps_alpha),
      points_(view, rules_, media_) {
  if (has_media_) {
    camera_medium_ = media_.start_at(view.stage.camera, tracer_);
  }
  const Lens lens(view);
  const double samples_across = std::sqrt(view.options.sampling.count);
  first_width_ = lens.pixel_width() / samples_across;
  spread_ = lens.pixel_spread() / samples_across;
}

void WhittedIntegrator::integrate(const SampleBatch& batch, SampleColors& samples) {
  const RayPacket& camera_rays = batch.packet;
  points_.take_streams(batch);
  media_.restart();
  std::unique_ptr<Wave> wave = new_wave(RayKind::Camera, 0);
  wave->packet = camera_rays;
  wave->unmirrored = camera_rays.active;
  wave->factor = grey(1);
  wave->medium.fill(camera_medium_);
  wave->total_reflections.fill(0);
  wave->budget.fill(ray_budget_of(view_.rules));
  for_lanes(camera_rays.active,
            [&first = *wave, &samples, width = first_width_](std::size_t lane) NESTRAY_LANE_CODE {
              first.throughput.set(lane, grey(1));
              first.weight[lane] = 1;
              first.outer_index[lane] = 1;
              first.width[lane] = width;
              samples.colors.set(lane, {});
              samples.alpha[lane] = 1;
            });
  counts_.camera += std::popcount(camera_rays.active);
  counts_.camera_hits += std::popcount(shade_wave(*wave, samples));
  spare_.push_back(std::move(wave));
  while (!waiting_.empty()) {
    wave = std::move(waiting_.back());
    waiting_.pop_back();
    counts_.bounced += std::popcount(wave->packet.active);
    shade_wave(*wave, samples);
    spare_.push_back(std::move(wave));
  }
  // A highlight on clear glass would be lost with an alpha below its own brightness.
  for (const std::size_t lane : SetBits(keeps_alpha_ ? camera_rays.active : 0)) {
    samples.alpha[lane] =
        std::clamp(std::max(samples.alpha[lane], max_component(samples.colors[lane])), 0.0, 1.0);
  }
}

RayCounts WhittedIntegrator::counts() const {
  RayCounts counts = counts_;
  counts.shadow = points_.shadow_rays();
  return counts;
}

/// Returns the lanes that hit something.
LaneMask WhittedIntegrator::shade_wave(Wave& wave, SampleColors& samples) {
  const LaneMask hit = tracer_.find_closest(wave.packet);
  LaneMask lit = prepare(wave, hit);
  if (has_media_) {
    absorb(wave, hit);
    const LaneMask passed = pass_inner_faces(wave);
    if (passed == wave.packet.active) {
      return hit;
    }
    lit &= ~passed;
    hits_.other_bounces &= ~passed;
  }
  if (log_ != nullptr) {
    log_ray(wave, hit != 0, lit != 0);
  }
  if (const LaneMask lanes = log_ != nullptr ? lit : lit & hits_.reflects_lights; lanes != 0) {
    add_lights(wave, lanes);
  }
  add_background(wave, wave.packet.active & ~hit, samples);
  add_colors(wave, lit, samples.colors);
  bounce(wave);
  return hit;
}

void WhittedIntegrator::absorb(Wave& wave, LaneMask hit) const {
  for (const std::size_t lane : SetBits(wave.packet.active)) {
    if (wave.medium[lane] != Medium::Air) {
      // NOLINTNEXTLINE(bugprone-narrowing-conversions): clang-tidy 14 misjudges an infinity.
      const double end = (hit & lane_bit(lane)) != 0 ? hits_.surface.t[lane] : kInfinity;
      const Color left = media_.transmittance(wave.medium[lane], end - wave.packet.t_min[lane]);
      wave.throughput.set(lane, wave.throughput[lane] * left);
      wave.factor = wave.factor * left;
    }
  }
}

/// Finds each glass hit's interface. Returns the lanes where that does not show, and queues their
/// rays to go on as they were.
LaneMask WhittedIntegrator::pass_inner_faces(const Wave& wave) {
  LaneMask passed = 0;
  for (const std::size_t lane : SetBits(hits_.glass)) {
    hits_.interface[lane] = media_.cross(wave.medium[lane], tracer_, lane, hits_.surface[lane],
                                         {wave.packet.rays.direction[lane], hits_.width[lane]},
                                         *hits_.parameters[lane]);
    passed |= hits_.interface[lane].is_real ? 0 : lane_bit(lane);
  }
  if (passed != 0) {
    Wave& same = *waiting_.emplace_back(new_wave(wave.kind, wave.depth));
    same = wave;
    same.packet.active = passed;
    for (const std::size_t lane : SetBits(passed)) {
      same.packet.t_min[lane] = hits_.interface[lane].t_beyond;
      same.medium[lane] = hits_.interface[lane].beyond;
      same.throughput.set(lane, wave.throughput[lane] * hits_.interface[lane].transmittance);
      same.factor = wave.factor * hits_.interface[lane].transmittance;
    }
  }
  return passed;
}

/// Returns the hits that do not stay black.
LaneMask WhittedIntegrator::prepare(const Wave& wave, LaneMask hit) {
  const InteractionLanes& surface = hits_.surface;
  tracer_.describe(hits_.surface);
  if (view_.adjust_hits) {
    view_.adjust_hits(tracer_, hit, hits_.surface);
  }
  const LaneMask with_one_normal = place_points(wave, hit);
  const LaneMask lit = view_.rules.back_faces == BackFaces::Black ? hit & ~hits_.back : hit;
  hits_.reflects_lights = hits_.glossy = hits_.glass = 0;
  hits_.plain_mirrors = hits_.other_bounces = 0;
  for (LaneMask left = lit; left != 0;) {
    const std::size_t first = *SetBits(left);
    const Material* material = surface.material[first];
    const auto has_material = [&, material](std::size_t lane)
                                  NESTRAY_LANE_CODE { return surface.material[lane] == material; };
    // An area light's two sides differ.
    const LaneMask side = (hits_.back & lane_bit(first)) != 0 ? hits_.back : ~hits_.back;
    const LaneMask alike =
        is_plain(material) ? for_lanes(left & (view_.has_emitters() ? side : left), has_material)
                           : lane_bit(first);
    evaluate_material(surface[first], {wave.packet.rays.direction[first], hits_.width[first]},
                      rules_, hits_.own_parameters[first]);
    take_parameters(hits_.own_parameters[first], alike, with_one_normal, left == lit);
    left &= ~alike;
  }
  return lit;
}

/// Returns the lanes where the normal that lights see is the surface's own, facing the ray.
LaneMask WhittedIntegrator::place_points(const Wave& wave, LaneMask hit) {
  const InteractionLanes& surface = hits_.surface;
  const double back_side = view_.rules.back_faces == BackFaces::Lit ? -1 : 1;
  points_.start({&surface, &wave.medium}, wave.depth);
  hits_.back = for_lanes(hit, [&, back_side, spread = spread_](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector outward = as_vector(surface.outward[lane]);
    const Vector direction = wave.packet.rays.direction[lane];
    const bool is_back = dot(outward, direction) > 0;
    const double side = is_back ? back_side : 1;
    const double t_free = surface.t[lane] - wave.packet.t_min[lane];
    // An edition that lights a back face's front starts its shadow rays on the far side.
    const bool is_far_side = is_back & (back_side > 0);
    points_.place(lane,
                  retreat(surface.point[lane], side * outward, surface.error_bound[lane], direction,
                          is_far_side ? 0 : t_free),
                  as_normal(side * as_vector(surface.shading[lane])));
    hits_.width[lane] = wave.width[lane] + spread * surface.t[lane];
    return is_back;
  });
  const LaneMask flat = for_lanes(hit, [&](std::size_t lane) NESTRAY_LANE_CODE {
    return magnitude(as_vector(surface.shading[lane]) - as_vector(surface.outward[lane])) == 0;
  });
  return back_side < 0 ? flat : flat & ~hits_.back;
}

/// The wave's first material may be written to other lanes too, which is quicker.
void WhittedIntegrator::take_parameters(const MaterialParameters& parameters, LaneMask lanes,
                                        LaneMask with_one_normal, bool is_first) {
  const Color diffuse = parameters.diffuse;
  const Color reflective = parameters.reflective;
  // `add_colors` lights the diffuse colour with the ambient light, and this makes up the rest.
  const Color emissive = parameters.emissive + view_.stage.ambient * (parameters.ambient - diffuse);
  const auto take = [this, &parameters, diffuse, reflective, emissive](std::size_t lane)
                        NESTRAY_LANE_CODE {
                          hits_.parameters[lane] = &parameters;
                          hits_.diffuse.set(lane, diffuse);
                          hits_.reflective.set(lane, reflective);
                          hits_.glow.set(lane, emissive);
                        };
  if (is_first) {
    for_lanes(lanes, take);
  } else {
    for (const std::size_t lane : SetBits(lanes)) {
      take(lane);
    }
  }
  hits_.glossy |= parameters.lobes.empty() || view_.rules.highlight == Highlight::None ? 0 : lanes;
  hits_.reflects_lights |= is_black(diffuse) ? hits_.glossy : lanes;
  if (!is_black(parameters.transparent) || !parameters.is_thin) {
    hits_.glass |= lanes;
    hits_.other_bounces |= lanes;
  } else if (!is_black(reflective)) {
    hits_.plain_mirrors |= lanes & with_one_normal;
    hits_.other_bounces |= lanes & ~with_one_normal;
  }
}

void WhittedIntegrator::add_lights(const Wave& wave, LaneMask lanes) {
  const auto add_highlights = [&](LaneMask lit) {
    for (const std::size_t lane : SetBits(lit & hits_.glossy)) {
      hits_.glow.set(lane, hits_.glow[lane] + highlight_at(wave, lane));
    }
  };
  for (const PlacedLight& placed : view_.stage.lights) {
    const LaneMask lit =
        points_.gather(placed.light, lanes, view_.rules.highlights_far_side ? hits_.glossy : 0);
    add_highlights(lit);
    if (log_ != nullptr) {
      log_light(wave, placed.light, lit != 0);
    }
  }
  for (std::uint32_t i = 0; view_.has_emitters() && i < points_.soft_samples(); ++i) {
    const LaneMask lit = points_.gather_area_light(i, lanes);
    add_highlights(lit);
    if (log_ != nullptr && lit != 0) {
      log_area_light(wave);
    }
  }
}

/// Returns the highlight from the light that `gather` last visited.
Color WhittedIntegrator::highlight_at(const Wave& wave, std::size_t lane) const {
  return points_.reaching(lane) *
         specular_reflectance(*hits_.parameters[lane], points_.normal(lane),
                              points_.toward_light(lane), -wave.packet.rays.direction[lane],
                              view_.rules.highlight);
}

void WhittedIntegrator::add_background(const Wave& wave, LaneMask missed,
                                       SampleColors& samples) const {
  TripleLanes<Color>& colors = samples.colors;
  if (!view_.stage.sky.is_uniform() || keeps_alpha_) {
    for (const std::size_t lane : SetBits(missed)) {
      // Alpha has no colour, so what tinted glass passes beyond its weakest channel stays opaque.
      const bool is_clear = keeps_alpha_ && (wave.unmirrored & lane_bit(lane)) != 0;
      const double clear = is_clear ? min_component(wave.throughput[lane]) : 0;
      const Color sky = view_.stage.sky.toward(wave.packet.rays.direction[lane]);
      colors.set(lane, colors[lane] + (wave.throughput[lane] - grey(clear)) * sky);
      samples.alpha[lane] -= clear;
    }
    return;
  }
  for_lanes(
      missed, [&, missed, background = view_.stage.sky.color](std::size_t lane) NESTRAY_LANE_CODE {
        colors.set(lane, colors[lane] + only_in(missed, lane, wave.throughput[lane] * background));
      });
}

void WhittedIntegrator::add_colors(const Wave& wave, LaneMask lit,
                                   TripleLanes<Color>& colors) const {
  const Color ambient = view_.stage.ambient;
  for_lanes(lit, [&, lit, ambient](std::size_t lane) NESTRAY_LANE_CODE {
    const Color own = hits_.glow[lane] + (ambient + points_.gathered(lane)) * hits_.diffuse[lane];
    colors.set(lane, colors[lane] + only_in(lit, lane, wave.throughput[lane] * own));
  });
}

std::unique_ptr<WhittedIntegrator::Wave> WhittedIntegrator::new_wave(RayKind kind, int depth) {
  if (spare_.empty()) {
    spare_.push_back(std::make_unique<Wave>());
  }
  std::unique_ptr<Wave> wave = std::move(spare_.back());
  spare_.pop_back();
  wave->packet.active = wave->unmirrored = 0;
  wave->kind = kind;
  wave->depth = depth;
  return wave;
}

}  // namespace nr
