#pragma once

#include "accel/lane_loops.h"
#include "render/bsdf/lighting.h"
#include "render/lights/shadows.h"

namespace nr {

/// The colour for one of `lanes`, and black for any other, in a form that SIMD code can take.
[[gnu::always_inline]] inline Color only_in(LaneMask lanes, std::size_t lane, Color color) {
  const bool is_in = (lanes & kLaneBits[lane]) != 0;
  return {is_in ? color.r : 0, is_in ? color.g : 0, is_in ? color.b : 0};
}

/// The points that one packet hit, and the light that they gather.
class LitPoints {
 public:
  LitPoints(const View& view, const MaterialRules& rules, Media& media)
      : view_(view), shadows_(view, rules, media) {}

  void start(const ShadowOrigins& origins) { origins_ = origins; }

  /// `at` is just off the surface, on the side of the `normal` that lights see.
  void place(std::size_t lane, Point at, Normal normal) {
    at_.set(lane, at);
    normal_.set(lane, normal);
    gathered_.set(lane, {});
  }

  /// Adds one light's share to each of `lanes`. Returns those that it reaches, which for the lanes
  /// `from_any_side` need not face it.
  LaneMask gather(const Light& light, LaneMask lanes, LaneMask from_any_side);

  /// The sum over the lights so far of colour times cosine.
  Color gathered(std::size_t lane) const { return gathered_[lane]; }
  Point place_of(std::size_t lane) const { return at_[lane]; }
  Normal normal(std::size_t lane) const { return normal_[lane]; }
  std::int64_t shadow_rays() const { return shadow_rays_; }

  // These are about the latest light.
  Vector toward_light(std::size_t lane) const { return rays_.rays.direction[lane]; }
  double cosine(std::size_t lane) const { return cosine_[lane]; }
  /// Returns the latest light's colour at a lane's point, before shadows.
  Color arriving(std::size_t lane) const { return strength_[lane] * color_; }
  /// Returns the latest light's colour after shadows, for a lane that it reaches.
  Color reaching(std::size_t lane) const { return light_[lane]; }
  /// Returns the route to the shape that shadows a lane from this light.
  Route blocker(const Light& light, std::size_t lane);

 private:
  template <bool kFades, class Kind>
  LaneMask aim_at(const Kind& light, LaneMask lanes, LaneMask from_any_side);

  RayPacket rays_;
  TripleLanes<Point> at_;
  TripleLanes<Normal> normal_;
  TripleLanes<Color> gathered_;
  TripleLanes<Color> light_;
  PerLane<double> cosine_{};
  PerLane<double> strength_{};
  const View& view_;
  Shadows shadows_;
  ShadowOrigins origins_;
  Color color_;
  std::int64_t shadow_rays_ = 0;
};

}  // namespace nr
