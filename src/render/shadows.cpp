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

LaneMask Shadows::lit_lanes(RayPacket& packet, TripleLanes<Color>& light) {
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
  TripleLanes<Color> light;
  light.set(0, grey(1));
  return pass_through_all(packet, light) == 0 ? tracer_.route(0) : Route{};
}

LaneMask Shadows::pass_through_all(RayPacket& packet, TripleLanes<Color>& light) {
  LaneMask lit = 0;
  for (int surfaces = 0; packet.active != 0 && surfaces < kMostSurfaces; ++surfaces) {
    const LaneMask hit = tracer_.find_closest(packet);
    tracer_.describe(surfaces_);
    lit |= packet.active & ~hit;
    packet.active = 0;
    for (const std::size_t lane : SetBits(hit)) {
      light.set(lane, light[lane] * pass_through(packet, lane));
      packet.active |= is_black(light[lane]) ? 0 : lane_bit(lane);
    }
  }
  return lit;
}

/// Moves the lane's ray past the surface that it hit. Returns the share of light that passes.
Color Shadows::pass_through(RayPacket& packet, std::size_t lane) {
  const Vector direction = packet.rays.direction[lane];
  const Surface surface = surfaces_[lane];
  find_finish(surface, {direction, 0}, rules_, finish_);
  Color through_solid;
  if (tints_ && !is_black(finish_.transparent)) {
    const bool is_leaving = dot(surface.outward, direction) > 0;
    through_solid = is_leaving ? to_the_power(finish_.transparent, surface.t) : grey(1);
  }

  const Point origin = departure(surface, direction);
  packet.rays.set(lane, {origin, direction});
  packet.t_min[lane] = 0;
  packet.t_max[lane] -= surface.t + surface.clearance;
  return grey(finish_.shadowless_share) + (1 - finish_.shadowless_share) * through_solid;
}

}  // namespace nr
