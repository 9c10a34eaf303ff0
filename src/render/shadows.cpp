#include "render/shadows.h"

namespace nr {
namespace {

/// A light behind more clear surfaces than this counts as hidden.
constexpr int kMostSurfaces = 1000;

Color to_the_power(Color color, double exponent) {
  const auto power = [&](double value) { return std::pow(std::max(value, 0.0), exponent); };
  return {power(color.r), power(color.g), power(color.b)};
}

}  // namespace

Shadows::Shadows(const View& view, const FinishRules& rules)
    : tracer_(*view.world, *view.kernel),
      rules_(rules),
      tints_(view.options.shading.transparent_shadows),
      is_all_solid_(!tints_ && !view.world->top().node->summary().has_shadowless) {}

LaneMask Shadows::lit_lanes(RayPacket& packet, PerLane<Color>& light) {
  const LaneMask clear = packet.active & ~tracer_.find_any(packet);
  if (is_all_solid_) {
    return clear;
  }
  packet.active &= ~clear;
  return clear | pass_through_all(packet, light);
}

Route Shadows::blocker_of(const Ray& ray, double distance) {
  RayPacket packet;
  packet.add(0, ray, 0, distance);
  PerLane<Color> light{};
  light[0] = grey(1);
  return pass_through_all(packet, light) == 0 ? tracer_.route(0) : Route{};
}

LaneMask Shadows::pass_through_all(RayPacket& packet, PerLane<Color>& light) {
  LaneMask lit = 0;
  for (int surfaces = 0; packet.active != 0 && surfaces < kMostSurfaces; ++surfaces) {
    const LaneMask hit = tracer_.find_closest(packet);
    lit |= packet.active & ~hit;
    packet.active = 0;
    for (const std::size_t lane : SetBits(hit)) {
      packet.active |= pass_through(packet, lane, light[lane]) ? lane_bit(lane) : 0;
    }
  }
  return lit;
}

/// Moves the lane's ray past the surface that it hit. Returns whether any light is left.
bool Shadows::pass_through(RayPacket& packet, std::size_t lane, Color& light) {
  const Vector direction = packet.rays[lane].direction;
  tracer_.describe(lane, surface_);
  find_finish(surface_, {direction, 0}, rules_, finish_);
  Color through_solid;
  if (tints_ && !is_black(finish_.transparent)) {
    const bool is_leaving = dot(surface_.outward, direction) > 0;
    through_solid = is_leaving ? to_the_power(finish_.transparent, surface_.t) : grey(1);
  }
  light = light * (grey(finish_.shadowless_share) + (1 - finish_.shadowless_share) * through_solid);
  const Point origin = departure(surface_, direction);
  packet.rays.set(lane, {origin, direction});
  packet.t_max[lane] -= surface_.t + surface_.clearance;
  return !is_black(light);
}

}  // namespace nr
