#include "render/integrators/path.h"

#include <cassert>

#include "accel/lane_loops.h"

namespace nr {
namespace {

// After its first bounces, a path plays roulette if it is dimmer than a bar that rises with each
// one. After many hits bright paths play too, so that none runs for ever between white walls. Their
// chance nears 1, or walls that are almost white would give an infinite variance.
constexpr double kBarForEachBounce = 0.1;
constexpr double kHighestBar = 0.3;
constexpr int kManyHits = 64;

}  // namespace

PathIntegrator::PathIntegrator(const View& view, bool keeps_alpha)
    : view_(view),
      rules_(material_rules_of(view.rules)),
      camera_tracer_(*view.world, *view.kernel),
      scattered_tracer_(*view.world, *view.kernel, Culling::None),
      media_(rules_),
      scattering_(rules_, media_),
      direct_(view, rules_, media_),
      casters_(view),
      keeps_alpha_(keeps_alpha) {
  if (view.world->top().node->summary().see_through.transmits) {
    camera_medium_ = media_.start_at(view.stage.camera, camera_tracer_);
  }
  const Lens lens(view);
  const double samples_across = std::sqrt(view.options.sampling.count);
  first_width_ = lens.pixel_width() / samples_across;
  spread_ = lens.pixel_spread() / samples_across;
}

void PathIntegrator::integrate_all(std::span<const SampleBatch> batches,
                                   std::span<SampleColors> samples) {
  media_.restart();
  sums_.assign(batches.size() * kLanes, {});
  paths_.resize(sums_.size());
  aimed_paths_.reserve(casters_.size() * paths_.size());
  for (std::size_t i = 0; i < batches.size(); ++i) {
    start_paths(batches[i], i * kLanes);
  }
  for (bool is_first = true;; is_first = false) {
    auto* const next = std::find_if(waiting_.begin(), waiting_.end(),
                                    [](const auto& paths) { return !paths.empty(); });
    if (next == waiting_.end()) {
      break;
    }
    if (next != &waiting_[kAimed]) {
      aimed_paths_.clear();
    }
    Tracer& tracer = next == &waiting_[kSharp] ? camera_tracer_ : scattered_tracer_;
    current_.clear();
    current_.swap(*next);
    (is_first ? counts_.camera : counts_.bounced) += std::ssize(current_);
    for (std::size_t first = 0; first < current_.size(); first += kLanes) {
      const LaneMask hit = advance(
          std::span(current_).subspan(first, std::min(kLanes, current_.size() - first)), tracer);
      counts_.camera_hits += is_first ? std::popcount(hit) : 0;
    }
  }
  for (std::size_t i = 0; i < batches.size() * kLanes; ++i) {
    const Sum& sum = sums_[i];
    // A shape too small or too far for its own numbers must not spoil its whole pixel.
    const Color color =
        std::isfinite(sum.color.r + sum.color.g + sum.color.b) ? sum.color : Color{};
    samples[i / kLanes].colors.set(i % kLanes, color);
    samples[i / kLanes].alpha[i % kLanes] =
        std::clamp(std::max(sum.alpha, max_component(color)), 0.0, 1.0);
  }
}

void PathIntegrator::start_paths(const SampleBatch& batch, std::size_t first_sample) {
  const RayPacket& packet = batch.packet;
  PathStreamLanes streams;
  for_lanes(packet.active, [&batch, &streams,
                            &sampler = *batch.sampler](std::size_t lane) NESTRAY_LANE_CODE {
    streams.set(lane, PathStream(sampler.stream(batch.x[lane], batch.y[lane], batch.sample[lane])));
  });
  for (const std::size_t lane : SetBits(packet.active)) {
    queue(paths_[first_sample + lane] = {.ray = packet.rays[lane],
                                         .t_min = packet.t_min[lane],
                                         .t_max = packet.t_max[lane],
                                         .stream = streams[lane],
                                         .sample = static_cast<std::uint32_t>(first_sample + lane),
                                         .medium = camera_medium_,
                                         .width = first_width_});
  }
}

RayCounts PathIntegrator::counts() const {
  RayCounts counts = counts_;
  counts.shadow = direct_.shadow_rays();
  return counts;
}

PathLog PathIntegrator::explain(const SampleBatch& one_sample, Color& color) {
  PathLog log;
  log_ = &log;
  casters_ = {};  // The log is of one path, which must then find its caustics alone.
  if (one_sample.packet.t_min[0] >= 0) {
    camera_medium_ = media_.start_at(one_sample.packet.rays.origin[0], camera_tracer_);
  }
  SampleColors samples;
  integrate(one_sample, samples);
  log_ = nullptr;
  color = samples.colors[0];
  return log;
}

/// Takes a packet of paths one bounce further. Returns the lanes that hit something.
LaneMask PathIntegrator::advance(std::span<Path* const> paths, Tracer& tracer) {
  packet_.active = ~LaneMask{0} >> (kLanes - paths.size());
  for (std::size_t lane = 0; lane < paths.size(); ++lane) {
    packet_.set(lane, paths[lane]->ray, paths[lane]->t_min, paths[lane]->t_max);
  }
  const LaneMask hit = tracer.find_closest(packet_);
  tracer.describe(surfaces_);
  for (std::size_t lane = 0; lane < paths.size(); ++lane) {
    Path& path = *paths[lane];
    const bool is_hit = (hit & lane_bit(lane)) != 0;
    if (path.medium != Medium::Air) {
      // NOLINTNEXTLINE(bugprone-narrowing-conversions): clang-tidy 14 misjudges an infinity.
      const double end = is_hit ? surfaces_.t[lane] : kInfinity;
      path.throughput = path.throughput * media_.transmittance(path.medium, end - path.t_min);
    }
    if (log_ != nullptr) {
      log_->push_back({path.ray, path.throughput,
                       is_hit ? std::optional(tracer.route(lane)) : std::nullopt,
                       surfaces_.point[lane]});
    }
  }
  const LaneMask matt = log_ == nullptr ? shade_matt(paths, tracer, hit) : 0;
  for (const std::size_t lane : SetBits(packet_.active & ~matt)) {
    (hit & lane_bit(lane)) != 0 ? shade(*paths[lane], tracer, lane) : escape(*paths[lane]);
  }
  direct_.trace(surfaces_, [&](std::size_t lane, Color light) {
    sums_[paths[lane]->sample].color += light;
    if (log_ != nullptr) {
      log_->back().direct += light;
    }
  });
  return hit;
}

void PathIntegrator::escape(const Path& path) {
  const Sky& sky = view_.stage.sky;
  const double weight = path.weight_beside(
      view_.samples_sky(), [&] { return view_.sky_sampler->pdf(sky, path.ray.direction); });
  // Alpha has no colour, so what tinted glass passes beyond its weakest channel stays opaque.
  const double clear =
      keeps_alpha_ && path.is_unmirrored ? std::min(min_component(path.throughput), 1.0) : 0;
  const Color light = weight * (path.throughput - grey(clear)) * sky.toward(path.ray.direction);
  sums_[path.sample].color += light;
  sums_[path.sample].alpha -= clear;
  if (log_ != nullptr) {
    log_->back().emitted = light;
    log_->back().end = PathEnd::Escaped;
  }
}

void PathIntegrator::shade(Path& path, Tracer& tracer, std::size_t lane) {
  const SurfaceInteraction surface = surfaces_[lane];
  const Vector direction = path.ray.direction;
  const Footprint footprint{direction, path.has_scattered ? 0 : path.width + spread_ * surface.t};
  scattering_.prepare(tracer, lane, surface, {footprint, path.medium, path.has_scattered});
  const Color emitted = path.throughput * emitted_toward(path, tracer, lane, surface, footprint);
  sums_[path.sample].color += emitted;

  const std::optional<Interface>& interface = scattering_.interface();
  const Vector outward = as_vector(surface.outward);
  const Vector facing = dot(outward, direction) > 0 ? -outward : outward;
  const double error_bound = interface ? interface->error_bound : surface.error_bound;
  const Point near_side =
      retreat(surface.point, facing, error_bound, direction, surface.t - path.t_min);
  const ShadingPoint at{
      scattering_.bsdf(),
      facing,
      {near_side, scattering_.bsdf().is_two_sided() ? Normal{} : as_normal(facing)},
      surface.point - error_bound * facing,
      path.medium,
      interface ? interface->beyond : path.medium,
      path.has_scattered};
  const std::uint32_t dimension = path.take_dimensions();
  if (at.bsdf.is_rough() && path.bounces <= view_.options.shading.bounces && !path.is_aimed) {
    direct_.sample(lane, at, path.throughput, path.stream, dimension + kLights);
    if (!casters_.empty()) {
      aim_at_casters(path, at, path.stream.pair(dimension));
    }
  }
  const int bounces_before = path.bounces;
  const PathEnd end = bounce(path, at, dimension);
  if (path.bounces == bounces_before) {
    path.t_min = tracer.t_beyond(lane, surface);
  } else {
    path.width = footprint.width;
  }
  if (end == PathEnd::None) {
    queue(path);
  }
  if (log_ != nullptr) {
    log_->back().emitted = emitted;
    log_->back().end = end;
  }
}

/// A light's sample counts an emitter that lies flush with a wall, whichever was written first. The
/// BSDF's sample must agree, so it takes the light of the surfaces that lost a tie too.
Color PathIntegrator::emitted_toward(const Path& path, Tracer& tracer, std::size_t lane,
                                     const SurfaceInteraction& surface,
                                     const Footprint& footprint) {
  const std::span<const Glow> glows = scattering_.glows_at(tracer, lane, surface, footprint);
  Color sum;
  for (const Glow& glow : glows) {
    const double weight = path.weight_beside(view_.has_emitters(), [&] {
      return view_.emitters->pdf(path.receiver, tracer.primitives_to(glow.hit),
                                 written_part(*glow.hit.place.primitive, glow.hit.part),
                                 path.ray.at(glow.hit.t));
    });
    sum += weight * (glow.is_area_light ? glow.radiance : share_of_shapes(glows));
  }
  return sum;
}

/// A path that goes straight on keeps its ray, and what the lights' samples need to be weighed.
PathEnd PathIntegrator::bounce(Path& path, const ShadingPoint& at, std::uint32_t dimension) {
  const Uv choices =
      !at.bsdf.is_single() || path.may_play_roulette() ? path.stream.pair(dimension) : Uv{};
  std::optional<BsdfSample> sample = at.bsdf.sample(
      choices.u, at.bsdf.is_rough() ? path.stream.pair(dimension + kDirection) : Uv{});
  if (!sample || (path.is_aimed && !is_specular(sample->kind))) {
    return PathEnd::Absorbed;
  }
  if (sample->kind != LobeKind::Straight && path.bounces > view_.options.shading.bounces) {
    return PathEnd::Bounces;
  }
  path.throughput = path.throughput * sample->weight;
  const bool goes_through = dot(sample->direction, at.bsdf.normal()) < 0;
  path.medium = goes_through ? at.medium_beyond : at.medium;
  if (sample->kind != LobeKind::Straight) {
    ++path.bounces;
    path.pdf = is_specular(sample->kind) ? 0 : sample->pdf;
    // A smoothed normal can send the ray to the wrong side of the facet. Mirroring it back keeps
    // its energy.
    if (const double height = dot(sample->direction, at.facing); (height < 0) != goes_through) {
      sample->direction = sample->direction - 2 * height * at.facing;
      path.pdf = 0;
    }
    if (!is_specular(sample->kind)) {
      path.caustic_weight =
          path.pdf > 0 && !goes_through ? casters_.weight_of(sample->direction, path.pdf) : 1;
    }
    path.ray = {goes_through ? at.far_side : at.receiver.point, sample->direction};
    path.t_min = 0;
    path.t_max = kInfinity;
    path.receiver = at.receiver;
    path.has_scattered |= !is_specular(sample->kind);
    path.is_unmirrored &= sample->kind == LobeKind::Refraction;
  }
  if (log_ != nullptr) {
    log_->back().bounce = sample;
  }
  return play_roulette(path, choices.v);
}

/// Starts further paths from a rough surface, toward mirrors and glass.
void PathIntegrator::aim_at_casters(const Path& path, const ShadingPoint& at, Uv u) {
  casters_.look_from(at.receiver.point, at.facing, max_component(path.throughput));
  casters_.sample(u, [&](Vector direction) {
    const BsdfValue bsdf = at.bsdf.evaluate(direction);
    if (!(bsdf.pdf > 0) || dot(direction, at.bsdf.normal()) < 0) {
      return;
    }
    assert(aimed_paths_.size() < aimed_paths_.capacity());
    Path& aimed = aimed_paths_.emplace_back(path);
    aimed.throughput = (1 / bsdf.pdf) * bsdf.value * path.throughput;
    aimed.scatter({at.receiver.point, direction}, bsdf.pdf);
    aimed.is_aimed = true;
    aimed.caustic_weight = casters_.weight_of(direction, bsdf.pdf);
    queue(aimed);
  });
}

PathEnd PathIntegrator::play_roulette(Path& path, double u) {
  const double bar = std::min(kBarForEachBounce * (path.bounces - kSureBounces), kHighestBar);
  const double brightest = max_component(path.throughput);
  if (brightest > std::max(bar, 0.0) && path.hits <= kManyHits) {
    return PathEnd::None;
  }
  const double survival = std::min(brightest / std::max(bar, kBarForEachBounce),
                                   path.hits > kManyHits ? 1 - 2.0 / path.hits : 1);
  if (log_ != nullptr) {
    log_->back().survival = survival;
  }
  if (!(u < survival)) {
    return PathEnd::Roulette;
  }
  path.throughput = (1 / survival) * path.throughput;
  return PathEnd::None;
}

}  // namespace nr
