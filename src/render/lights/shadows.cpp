#include "render/lights/shadows.h"

namespace nr {
namespace {

/// A light behind more clear surfaces than this counts as hidden.
constexpr int kMostSurfaces = 1000;

Color to_the_power(Color color, double exponent) {
  const auto power = [&](double value) { return std::pow(std::max(value, 0.0), exponent); };
  return {power(color.r), power(color.g), power(color.b)};
}

}  // namespace

Shadows::Shadows(const View& view, const MaterialRules& rules, Media& media)
    : tracer_(*view.world, *view.kernel, Culling::None),
      rules_(rules),
      media_(media),
      tints_by_distance_(view.options.shading.transparent_shadows),
      tracks_media_(view.rules.tracks_media && !tints_by_distance_),
      rounds_edges_(view.rules.rounds_shadow_edges) {
  const SeeThrough through = view.world->top().node->summary().see_through;
  const bool passes_light = tints_by_distance_ || tracks_media_ || through.has_holes;
  is_all_opaque_ = !through.is_shadowless && !(through.transmits && passes_light);
}

LaneMask Shadows::lit_lanes(RayPacket& packet, const ShadowOrigins& origins,
                            TripleLanes<Color>& light) {
  const LaneMask clear = packet.active & ~tracer_.find_any(packet);
  packet.active &= ~clear;
  may_round_ = near_terminator(packet, *origins.surfaces);
  packet.active &= is_all_opaque_ ? may_round_ : packet.active;
  walked_ = packet.active;
  return packet.active != 0 ? clear | pass_through_all(packet, origins, light) : clear;
}

Route Shadows::blocker_of(std::size_t lane, const Ray& ray, double distance,
                          const ShadowOrigins& origins) {
  RayPacket packet;
  packet.add(lane, ray, 0, distance);
  TripleLanes<Color> light;
  light.set(lane, grey(1));
  may_round_ = near_terminator(packet, *origins.surfaces);
  if (pass_through_all(packet, origins, light) != 0) {
    return {};
  }
  // A ray that never came out from under a smooth mesh's facets was stopped by its first hit.
  if (under_facets_ != 0) {
    packet.add(lane, ray, 0, distance);
    tracer_.find_closest(packet);
  }
  return tracer_.route(lane);
}

LaneMask Shadows::near_terminator(const RayPacket& packet, const InteractionLanes& origins) const {
  constexpr double kLowLight = 0.5;  // The sine of its height over the facet.
  LaneMask lanes = 0;
  for (const std::size_t lane : SetBits(rounds_edges_ ? packet.active : 0)) {
    if (origins.bulge[lane].height > 0 &&
        dot(origins.outward[lane], packet.rays.direction[lane]) < kLowLight) {
      lanes |= lane_bit(lane);
    }
  }
  return lanes;
}

LaneMask Shadows::pass_through_all(RayPacket& packet, const ShadowOrigins& origins,
                                   TripleLanes<Color>& light) {
  medium_ = *origins.media;
  under_facets_ = forgiven_ = 0;
  LaneMask lit = 0;
  for (int surfaces = 0; packet.active != 0 && surfaces < kMostSurfaces; ++surfaces) {
    const LaneMask hit = tracer_.find_closest(packet);
    tracer_.describe(surfaces_);
    lit |= packet.active & ~hit & ~under_facets_;
    packet.active = 0;
    for (const std::size_t lane : SetBits(hit)) {
      light.set(lane, light[lane] * pass_through(packet, lane, *origins.surfaces));
      packet.active |= is_black(light[lane]) ? 0 : lane_bit(lane);
    }
  }
  const LaneMask doubtful = lit & forgiven_;
  return doubtful != 0 ? lit & ~blocked_above_facets(packet, doubtful, *origins.surfaces) : lit;
}

/// A real ridge of a smooth mesh also blocks the ray that starts on its curved surface.
LaneMask Shadows::blocked_above_facets(RayPacket& packet, LaneMask lanes,
                                       const InteractionLanes& origins) {
  for (const std::size_t lane : SetBits(lanes)) {
    const Ray ray = packet.rays[lane];
    const Vector lift = origins.bulge[lane].height * as_vector(origins.outward[lane]);
    packet.add(lane, {ray.origin + lift, ray.direction}, 0, packet.t_max[lane]);
  }
  const LaneMask hit = tracer_.find_closest(packet);
  tracer_.describe(surfaces_);
  LaneMask blocked = 0;
  for (const std::size_t lane : SetBits(hit)) {
    blocked |= surfaces_.bulge[lane].mesh == origins.bulge[lane].mesh ? lane_bit(lane) : 0;
  }
  return blocked;
}

/// Moves the lane's ray past the surface that it hit. Returns the share of light that passes.
Color Shadows::pass_through(RayPacket& packet, std::size_t lane, const InteractionLanes& origins) {
  const Vector direction = packet.rays.direction[lane];
  const SurfaceInteraction surface = surfaces_[lane];
  const SeeThrough through =
      surface.material != nullptr ? surface.material->see_through : SeeThrough{};
  if (!through.transmits && !through.is_shadowless) {
    if (!is_facet_shadow(lane, direction, origins)) {
      return {};
    }
    packet.t_min[lane] = tracer_.t_beyond(lane, surface);
    return grey(1);
  }
  const double distance = surface.t - packet.t_min[lane];
  if (surface.material != parameters_of_ || !is_plain(surface.material)) {
    evaluate_material(surface, {direction, 0}, rules_, parameters_);
    parameters_of_ = surface.material;
  }
  if (tracks_media_) {
    const Color absorbed = media_.transmittance(medium_[lane], distance);
    const Interface interface =
        media_.cross(medium_[lane], tracer_, lane, surface, {direction, 0}, parameters_);
    medium_[lane] = interface.beyond;
    packet.t_min[lane] = interface.t_beyond;
    return mix(absorbed, grey(1), parameters_.shadowless_share) * interface.shadow_transmittance;
  }
  Color passed = parameters_.is_thin ? parameters_.transparent : Color{};
  if (tints_by_distance_ && !parameters_.is_thin) {
    const bool is_leaving = dot(surface.outward, direction) > 0;
    passed = is_leaving ? to_the_power(parameters_.transparent, distance) : grey(1);
  }
  packet.t_min[lane] = tracer_.t_beyond(lane, surface);
  return mix(passed, grey(1), parameters_.shadowless_share);
}

/// Near the terminator, a smooth mesh's facets cast stepped shadows that its curved surface would
/// not. There a ray goes into a facet whose blended normal faces the light, and soon comes out of
/// one that is turned not far from it. This forgives those two hits, for now.
bool Shadows::is_facet_shadow(std::size_t lane, Vector direction, const InteractionLanes& origins) {
  // These are cosines between the facet that was hit and the one that the ray started from.
  constexpr double kEntryAlike = 0.5;
  constexpr double kExitAlike = -0.5;
  if ((may_round_ & lane_bit(lane)) == 0 ||
      surfaces_.bulge[lane].mesh != origins.bulge[lane].mesh) {
    return false;
  }
  const double alike = dot(surfaces_.outward[lane], origins.outward[lane]);
  const bool is_leaving = dot(surfaces_.outward[lane], direction) > 0;
  const bool is_forgiven =
      (under_facets_ & lane_bit(lane)) != 0
          ? is_leaving && alike > kExitAlike
          : !is_leaving && alike > kEntryAlike && dot(surfaces_.shading[lane], direction) > 0;
  under_facets_ ^= is_forgiven ? lane_bit(lane) : 0;
  forgiven_ |= under_facets_;
  return is_forgiven;
}

}  // namespace nr
