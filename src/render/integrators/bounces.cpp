// The integrator's mirror and glass rays.

#include <cassert>

#include <utility>

#include "accel/lane_loops.h"
#include "base/limits.h"
#include "render/integrators/whitted.h"

namespace nr {
namespace {

// Past this depth, rays that could not change a byte are dropped, so that a high limit on bounces
// costs only where it shows.
constexpr int kAlwaysFollowed = 8;
constexpr double kInvisibleThroughput = 1e-4;

/// The colour of one ray that stands for two. It may not gain light, or a long path would blow up.
Color merged(Color a, Color b) {
  const auto sum = [](double x, double y) { return std::min(x + y, std::max({1.0, x, y})); };
  return {sum(a.r, b.r), sum(a.g, b.g), sum(a.b, b.b)};
}

}  // namespace

LaneMask WhittedIntegrator::out_of_bounces(const Wave& wave) const {
  const int excess = wave.depth - view_.options.shading.bounces;
  if (excess < 0) {
    return 0;
  }
  LaneMask lanes = wave.packet.active;
  for (const std::size_t lane :
       SetBits(has_media_ && wave.depth < int_limit(Limit::Bounces) ? lanes : 0)) {
    lanes &= wave.total_reflections[lane] > excess ? ~lane_bit(lane) : ~LaneMask{0};
  }
  return lanes;
}

void WhittedIntegrator::bounce(const Wave& wave) {
  const LaneMask spent = out_of_bounces(wave);
  if (log_ != nullptr) {
    log_->back().is_last = spent != 0;
  }
  hits_.plain_mirrors &= ~spent;
  hits_.other_bounces &= ~spent;
  if ((hits_.plain_mirrors | hits_.other_bounces) == 0) {
    return;
  }
  std::unique_ptr<Wave> glass = new_wave(RayKind::Refracted, wave.depth + 1);
  std::unique_ptr<Wave> mirror = new_wave(RayKind::Mirror, wave.depth + 1);
  const bool carries_more = view_.options.shading.least_weight > 0 || log_ != nullptr;
  if (!carries_more) {
    bounce_plain_mirrors(wave, *mirror);
  }
  for (const std::size_t lane :
       SetBits(hits_.other_bounces | (carries_more ? hits_.plain_mirrors : 0))) {
    bounce_lane(wave, lane, *mirror, *glass);
  }
  queue(std::move(glass));
  queue(std::move(mirror));
}

/// Does what `bounce_lane` does, for the commonest case and all lanes at once, which takes a sixth
/// off the time of a mirroring mesh. It must come first, since it writes to idle lanes too.
void WhittedIntegrator::bounce_plain_mirrors(const Wave& wave, Wave& mirror) const {
  mirror.packet.active = hits_.plain_mirrors;
  mirror.medium = wave.medium;
  mirror.budget = wave.budget;
  mirror.outer_index = wave.outer_index;
  mirror.total_reflections = wave.total_reflections;
  const double start = view_.rules.secondary_start;
  for_lanes(hits_.plain_mirrors, [&, start](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector direction = mirrored(wave.packet.rays.direction[lane], points_.normal(lane));
    mirror.packet.set(lane, {points_.place_of(lane), direction}, start, kInfinity);
    mirror.throughput.set(lane, wave.throughput[lane] * hits_.reflective[lane]);
    mirror.width[lane] = hits_.width[lane];
  });
}

/// Glass that also mirrors doubles the rays at each bounce. So each ray has a budget, which it
/// shares out by its children's strength. With none to share, the mirror ray's light goes with the
/// refracted one, which is the one that gets out of a stack of panes.
void WhittedIntegrator::bounce_lane(const Wave& wave, std::size_t lane, Wave& mirror, Wave& glass) {
  Scattered rays =
      hits_.parameters[lane]->is_fresnel ? scatter_by_fresnel(wave, lane) : scatter(wave, lane);
  const int budget = wave.budget[lane];
  assert(budget >= 1);
  mirror.budget[lane] = glass.budget[lane] = budget;
  if (!is_black(rays.reflective) && !is_black(rays.transparent) &&
      view_.options.shading.bounces > kAlwaysFollowed) {
    if (budget < 2) {
      rays.transparent = merged(rays.transparent, std::exchange(rays.reflective, {}));
    } else {
      const double reflected = length(rays.reflective);
      const double wanted = budget * reflected / (reflected + length(rays.transparent));
      mirror.budget[lane] = wanted > 1 ? std::min(static_cast<int>(wanted), budget - 1) : 1;
      glass.budget[lane] = budget - mirror.budget[lane];
    }
  }
  const LaneMask unmirrored = wave.unmirrored & lane_bit(lane);
  if (!is_black(rays.transparent)) {
    send(wave, lane, rays.refracted, rays.transparent, glass);
    glass.outer_index[lane] = rays.outer_index;
    glass.medium[lane] = has_media_ ? hits_.interface[lane].beyond : Medium::Air;
    glass.unmirrored |= unmirrored;
  }
  if (!is_black(rays.reflective)) {
    send(wave, lane, rays.mirrored, rays.reflective, mirror);
    mirror.unmirrored |= rays.is_trapped ? unmirrored : 0;
    mirror.total_reflections[lane] += rays.is_trapped ? 1 : 0;
  }
  if (log_ != nullptr) {
    log_->back().is_trapped = rays.is_trapped;
  }
}

WhittedIntegrator::Scattered WhittedIntegrator::scatter(const Wave& wave, std::size_t lane) const {
  const Vector direction = wave.packet.rays.direction[lane];
  const bool is_back = (hits_.back & lane_bit(lane)) != 0;
  // Near a smooth mesh's outline the blended normal can face away; the triangle's own never does.
  const bool is_leaving = dot(hits_.surface.shading[lane], direction) > 0;
  const bool is_usable = is_leaving == is_back || view_.rules.back_faces == BackFaces::Unflipped;
  const Normal facet = hits_.surface.outward[lane];
  const Scattered rays = scatter_about(wave, lane, is_usable ? hits_.surface.shading[lane] : facet);
  // It can also send a ray to the wrong side of the facet, and so into the wrong medium; or keep a
  // ray trapped for ever that the facets let in.
  const bool is_astray =
      has_media_ && (hits_.glass & lane_bit(lane)) != 0 &&
      (rays.is_trapped || (dot(facet, rays.mirrored) > 0) == is_back ||
       (!is_black(rays.transparent) && (dot(facet, rays.refracted) > 0) != is_back));
  return is_astray ? scatter_about(wave, lane, facet) : rays;
}

WhittedIntegrator::Scattered WhittedIntegrator::scatter_about(const Wave& wave, std::size_t lane,
                                                              Normal outward) const {
  const MaterialParameters& parameters = *hits_.parameters[lane];
  const Vector direction = wave.packet.rays.direction[lane];
  const bool is_back = (hits_.back & lane_bit(lane)) != 0;
  const Normal facing = dot(outward, direction) > 0 ? -outward : outward;
  Scattered rays{mirrored(direction, facing), parameters.reflective};
  if (is_black(parameters.transparent)) {
    return rays;
  }
  const Interface& interface = hits_.interface[lane];
  const double own_ratio = is_back ? parameters.refraction_index : 1 / parameters.refraction_index;
  const std::optional<Vector> bent =
      refracted(direction, facing, has_media_ ? interface.index_ratio : own_ratio);
  const Color transparent = has_media_ ? interface.transmittance : parameters.transparent;
  rays.is_trapped = !bent;
  if (bent) {
    rays.refracted = *bent;
    rays.transparent = transparent;
  } else if (view_.rules.trapped_light_reflects) {
    rays.reflective = merged(rays.reflective, transparent);
  }
  return rays;
}

/// Schlick's approximation (1994), with the cosine on the side of the thinner medium.
WhittedIntegrator::Scattered WhittedIntegrator::scatter_by_fresnel(const Wave& wave,
                                                                   std::size_t lane) const {
  const MaterialParameters& parameters = *hits_.parameters[lane];
  const Vector direction = wave.packet.rays.direction[lane];
  const Normal outward = hits_.surface.shading[lane];
  const bool is_leaving = dot(outward, direction) > 0;
  const double before = wave.outer_index[lane];
  const double after = is_leaving ? 1 : parameters.refraction_index;
  const std::optional<Vector> bent =
      refracted(direction, is_leaving ? -outward : outward, before / after);
  if (!bent) {
    return {.mirrored = mirrored(direction, outward),
            .reflective = parameters.reflective,
            .is_trapped = true};
  }
  const double head_on = std::pow((after - before) / (after + before), 2);
  const double cosine = std::abs(dot(outward, before <= after ? direction : *bent));
  const double reflected_share = head_on + (1 - head_on) * std::pow(1 - cosine, 5);
  return {mirrored(direction, outward), reflected_share * parameters.reflective, *bent,
          (1 - reflected_share) * parameters.transparent, after};
}

void WhittedIntegrator::send(const Wave& wave, std::size_t lane, Vector direction, Color color,
                             Wave& next) const {
  const double least_weight = view_.options.shading.least_weight;
  next.weight[lane] = wave.weight[lane] * length(color);
  if (least_weight > 0 && next.weight[lane] < least_weight) {
    return;
  }
  const InteractionLanes& surface = hits_.surface;
  const Vector incoming = wave.packet.rays.direction[lane];
  const Vector outward = as_vector(surface.outward[lane]);
  const bool is_back = (hits_.back & lane_bit(lane)) != 0;
  const bool is_in_media = has_media_ && (hits_.glass & lane_bit(lane)) != 0;
  const bool goes_through = (dot(outward, direction) > 0) == is_back;
  const double error_bound =
      is_in_media ? hits_.interface[lane].error_bound : surface.error_bound[lane];
  const double t_free = surface.t[lane] - wave.packet.t_min[lane];
  const Point origin = retreat(surface.point[lane], goes_through == is_back ? outward : -outward,
                               error_bound, incoming, goes_through ? 0 : t_free);
  next.packet.add(lane, {origin, direction}, view_.rules.secondary_start);
  next.throughput.set(lane, wave.throughput[lane] * color);
  next.factor = color;
  next.width[lane] = hits_.width[lane];
  next.outer_index[lane] = wave.outer_index[lane];
  next.medium[lane] = wave.medium[lane];
  next.total_reflections[lane] = wave.total_reflections[lane];
}

void WhittedIntegrator::queue(std::unique_ptr<Wave> wave) {
  for (const std::size_t lane : SetBits(wave->depth > kAlwaysFollowed ? wave->packet.active : 0)) {
    wave->packet.active &=
        length(wave->throughput[lane]) < kInvisibleThroughput ? ~lane_bit(lane) : ~LaneMask{0};
  }
  (wave->packet.active != 0 ? waiting_ : spare_).push_back(std::move(wave));
}

}  // namespace nr
