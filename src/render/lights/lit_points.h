#pragma once

#include "accel/lane_loops.h"
#include "render/bsdf/lighting.h"
#include "render/lights/punctual.h"
#include "render/lights/shadows.h"
#include "render/samples.h"

namespace nr {

/// The colour for one of `lanes`, and black for any other, in a form that SIMD code can take.
[[gnu::always_inline]] inline Color only_in(LaneMask lanes, std::size_t lane, Color color) {
  const bool is_in = (lanes & kLaneBits[lane]) != 0;
  return {is_in ? color.r : 0, is_in ? color.g : 0, is_in ? color.b : 0};
}

/// The points that one packet hit, and the light that they gather.
class LitPoints {
 public:
  LitPoints(const View& view, const MaterialRules& rules, Media& media);

  /// Notes the random numbers of the samples that all later points belong to.
  void take_streams(const SampleBatch& batch);
  /// `depth` counts the bounces since the camera.
  void start(const ShadowOrigins& origins, int depth);

  /// `at` is just off the surface, on the side of the `normal` that lights see.
  void place(std::size_t lane, Point at, Normal normal) {
    at_.set(lane, at);
    normal_.set(lane, normal);
    gathered_.set(lane, {});
  }

  /// Adds one light's share to each of `lanes`. Returns those that it reaches, which for the lanes
  /// `from_any_side` need not face it.
  LaneMask gather(const Light& light, LaneMask lanes, LaneMask from_any_side);

  /// Each point sends this many shadow rays to a soft light, and to all area lights together.
  std::uint32_t soft_samples() const { return soft_samples_; }
  /// Gathers one of those samples of the area lights, as if it were a point light.
  LaneMask gather_area_light(std::uint32_t sample, LaneMask lanes);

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
  LaneMask thin_out(LaneMask lanes);
  LaneMask unshadowed(RayPacket& rays, TripleLanes<Color>& light);
  template <bool kIsDirectional>
  LaneMask softly_lit(const SoftLight& light, LaneMask lanes);
  LaneMask add(LaneMask lit);

  RayPacket rays_;
  TripleLanes<Point> at_;
  TripleLanes<Normal> normal_;
  TripleLanes<Color> gathered_;
  TripleLanes<Color> light_;
  PerLane<double> cosine_{};
  PerLane<double> strength_{};
  PerLane<double> owed_{};  ///< Dim lights that were left out would have brought this much.
  StreamLanes streams_;
  // These serve one soft light at a time.
  RayPacket soft_rays_;
  TripleLanes<Color> passed_;
  TripleLanes<Color> passed_sum_;
  const View& view_;
  Shadows shadows_;
  ShadowOrigins origins_;
  Color color_;
  bool has_many_lights_;
  std::uint32_t soft_samples_ = 0;
  std::uint32_t dimension_ = 0;  ///< Each light that is sampled takes the next.
  std::int64_t shadow_rays_ = 0;
};

}  // namespace nr
