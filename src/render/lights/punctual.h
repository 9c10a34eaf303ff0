// Point, spot and directional lights, which no ray can hit.
#pragma once

#include "render/bsdf/lighting.h"
#include "render/lights/distribution.h"
#include "render/lights/light_tree.h"
#include "scene/stage.h"

namespace nr {

/// Returns a light's arrival at a point. Its strength includes a spot light's cone.
Arrival arrival_at(const Light& light, Point at);
Color color_of(const Light& light);

/// Whether it has a radius or a spread.
bool is_soft(const Light& light);

/// A soft light's disc, in a form whose shadow rays SIMD code can aim.
class SoftLight {
 public:
  explicit SoftLight(const Light& light);

  /// Returns the shadow ray toward a random part of the disc. It stays on the side of `normal`, so
  /// that a surface does not shadow itself and the light keeps its strength.
  template <bool kIsDirectional>
  [[gnu::always_inline]] Arrival arrival(Point at, Vector normal, Uv u) const {
    const auto on_side = [&](Vector middle, Vector offset) __attribute__((always_inline)) {
      return middle + (dot(normal, middle + offset) > 0 ? 1.0 : -1.0) * offset;
    };
    if constexpr (kIsDirectional) {
      const Vector part = direction_in_cap(u, size_);
      return {on_side(part.z * toward_.z, toward_.to_outer({part.x, part.y, 0})), kInfinity, 1};
    } else {
      const Vector middle = position_ - at;
      const Basis basis((1 / std::sqrt(dot(middle, middle))) * middle);
      return arrival_from(at + on_side(middle, size_ * basis.to_outer(point_on_disc(u))), at);
    }
  }
  Arrival arrival(Point at, Vector normal, Uv u) const {
    return is_directional_ ? arrival<true>(at, normal, u) : arrival<false>(at, normal, u);
  }
  bool is_directional() const { return is_directional_; }

 private:
  bool is_directional_;
  Point position_;
  Basis toward_;
  double size_;  ///< This is a radius, or the depth of a cap of directions.
};

/// Picks the lights that a path asks at one point: each of a few, or else one that fades with
/// distance and one that does not.
class PunctualLights {
 public:
  struct Choice {
    const Light* light;
    double chance;
  };

  explicit PunctualLights(const std::vector<PlacedLight>& lights);

  std::size_t choices() const { return is_few() ? lights_.size() : 2; }
  /// Makes one of the `choices`, and stretches `u` so that it is uniform again.
  std::optional<Choice> choose(std::size_t which, Point at, double& u) const;

 private:
  bool is_few() const { return lights_.size() <= 4; }

  const std::vector<PlacedLight>& lights_;
  std::vector<const Light*> fading_;
  LightTree fading_tree_;
  std::vector<const Light*> steady_;
  Distribution steady_weights_;
};

}  // namespace nr
