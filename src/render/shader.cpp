#include "render/shader.h"

namespace nr {
namespace {

// Glass that also reflects doubles the rays at each bounce. Past this depth, those that could not
// change a byte are dropped, so that a high limit costs only where it shows.
constexpr int kAlwaysFollowed = 8;
constexpr double kInvisibleShare = 1e-4;

FinishRules rules_of(const Conventions& conventions) {
  FinishRules rules;
  rules.unpainted.diffuse = grey(conventions.default_grey);
  rules.patterns_follow_frame = conventions.patterns_follow_frame;
  return rules;
}

}  // namespace

Shader::Shader(const View& view)
    : view_(view),
      rules_(rules_of(view.conventions)),
      tracer_(*view.world, *view.kernel),
      shadows_(view, rules_) {
  const Lens lens(view.stage.camera, view.options.size);
  const double samples_across = std::sqrt(view.options.sampling.count);
  first_width_ = lens.pixel_width() / samples_across;
  spread_ = lens.pixel_spread() / samples_across;
}

LaneMask Shader::shade(const RayPacket& camera_rays, PerLane<Color>& colors) {
  std::unique_ptr<Wave> wave = new_wave(RayKind::Camera, 0);
  wave->packet = camera_rays;
  wave->burdens.fill({grey(1), 1, first_width_});
  colors.fill({});
  const LaneMask hit = shade_wave(*wave, colors);
  counts_.camera += std::popcount(camera_rays.active);
  counts_.camera_hits += std::popcount(hit);
  spare_.push_back(std::move(wave));
  while (!waiting_.empty()) {
    wave = std::move(waiting_.back());
    waiting_.pop_back();
    counts_.bounced += std::popcount(wave->packet.active);
    shade_wave(*wave, colors);
    spare_.push_back(std::move(wave));
  }
  return hit;
}

LaneMask Shader::shade_wave(const Wave& wave, PerLane<Color>& colors) {
  const LaneMask hit = tracer_.find_closest(wave.packet);
  for (const std::size_t lane : SetBits(wave.packet.active & ~hit)) {
    colors[lane] += wave.burdens[lane].share * view_.stage.background;
  }
  LaneMask lanes = 0;
  for (const std::size_t lane : SetBits(hit)) {
    lanes |= prepare(wave, lane) ? lane_bit(lane) : 0;
  }
  if (log_ != nullptr) {
    log_ray(wave, hit != 0, lanes != 0);
  }
  if (lanes == 0) {
    return hit;
  }
  for (const PlacedLight& placed : view_.stage.lights) {
    std::visit([&](const auto& light) { add_light(light, wave, lanes); }, placed.light);
  }
  for (const std::size_t lane : SetBits(lanes)) {
    colors[lane] += wave.burdens[lane].share * patches_[lane].color;
  }
  if (wave.depth < view_.options.shading.bounces) {
    bounce(wave, lanes);
  }
  return hit;
}

/// Returns false for a hit that stays black.
bool Shader::prepare(const Wave& wave, std::size_t lane) {
  Patch& patch = patches_[lane];
  const Surface& surface = patch.surface;
  const Vector direction = wave.packet.rays[lane].direction;
  tracer_.describe(lane, patch.surface);
  patch.is_back = dot(surface.outward, direction) > 0;
  if (patch.is_back && view_.conventions.back_faces == BackFaces::Black) {
    return false;
  }
  const bool flips = patch.is_back && view_.conventions.back_faces == BackFaces::Lit;
  patch.normal = flips ? -surface.shading : surface.shading;
  patch.lit_from =
      surface.point + (flips ? -surface.clearance : surface.clearance) * as_vector(surface.outward);
  patch.width = wave.burdens[lane].width + spread_ * surface.t;
  find_finish(surface, {direction, patch.width}, rules_, patch.finish);
  patch.color = patch.finish.emissive + view_.stage.ambient * patch.finish.diffuse;
  return true;
}

template <class Kind>
void Shader::add_light(const Kind& light, const Wave& wave, LaneMask lanes) {
  shadow_rays_.active = 0;
  for (const std::size_t lane : SetBits(lanes)) {
    const Patch& patch = patches_[lane];
    const Arrival arrival = arrival_of(light, patch.lit_from);
    if (dot(patch.normal, arrival.toward) > 0 && !is_black(arrival.color)) {
      shadow_rays_.add(lane, {patch.lit_from, arrival.toward}, 0, arrival.distance);
      light_[lane] = arrival.color;
    }
  }
  LaneMask lit = shadow_rays_.active;
  if (view_.options.shading.shadows && lit != 0) {
    counts_.shadow += std::popcount(lit);
    lit = shadows_.lit_lanes(shadow_rays_, light_);
  }
  for (const std::size_t lane : SetBits(lit)) {
    const Reflectance reflectance = reflectance_at(wave, lane, shadow_rays_.rays[lane].direction);
    patches_[lane].color += light_[lane] * (reflectance.diffuse + reflectance.specular);
  }
  if (log_ != nullptr) {
    log_light(wave, arrival_of(light, patches_[*SetBits(lanes)].lit_from), lit != 0);
  }
}

void Shader::bounce(const Wave& wave, LaneMask lanes) {
  std::unique_ptr<Wave> glass = new_wave(RayKind::Refracted, wave.depth + 1);
  std::unique_ptr<Wave> mirror = new_wave(RayKind::Mirror, wave.depth + 1);
  for (const std::size_t lane : SetBits(lanes)) {
    bounce_lane(wave, lane, *mirror, *glass);
  }
  (glass->packet.active != 0 ? waiting_ : spare_).push_back(std::move(glass));
  (mirror->packet.active != 0 ? waiting_ : spare_).push_back(std::move(mirror));
}

void Shader::bounce_lane(const Wave& wave, std::size_t lane, Wave& mirror, Wave& glass) {
  const Patch& patch = patches_[lane];
  const Finish& finish = patch.finish;
  const Vector direction = wave.packet.rays[lane].direction;
  // Near a smooth mesh's outline the blended normal can face away; the triangle's own never does.
  const bool is_usable = (dot(patch.surface.shading, direction) > 0) == patch.is_back;
  const Normal outward = is_usable ? patch.surface.shading : patch.surface.outward;
  const Normal facing = patch.is_back ? -outward : outward;
  Color reflective = finish.reflective;
  if (!is_black(finish.transparent)) {
    const double ratio = patch.is_back ? finish.refraction_index : 1 / finish.refraction_index;
    const std::optional<Vector> bent = refracted(direction, facing, ratio);
    if (bent) {
      send(glass, lane, *bent, finish.transparent, wave.burdens[lane]);
    } else if (view_.conventions.trapped_light_reflects) {
      reflective += finish.transparent;
    }
    if (log_ != nullptr) {
      log_->back().hit->is_trapped = !bent;
    }
  }
  if (!is_black(reflective)) {
    send(mirror, lane, mirrored(direction, facing), reflective, wave.burdens[lane]);
  }
}

void Shader::send(Wave& next, std::size_t lane, Vector direction, Color color,
                  const Burden& burden) const {
  const double least_weight = view_.options.shading.least_weight;
  const Burden carried{burden.share * color, least_weight > 0 ? burden.weight * length(color) : 1,
                       patches_[lane].width};
  if (carried.weight < least_weight ||
      (next.depth > kAlwaysFollowed && length(carried.share) < kInvisibleShare)) {
    return;
  }
  next.burdens[lane] = carried;
  next.packet.add(lane, {departure(patches_[lane].surface, direction), direction});
}

std::unique_ptr<Shader::Wave> Shader::new_wave(RayKind kind, int depth) {
  if (spare_.empty()) {
    spare_.push_back(std::make_unique<Wave>());
  }
  std::unique_ptr<Wave> wave = std::move(spare_.back());
  spare_.pop_back();
  wave->packet.active = 0;
  wave->kind = kind;
  wave->depth = depth;
  return wave;
}

}  // namespace nr
