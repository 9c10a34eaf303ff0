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

/// Returns the shadow ray toward a random part of a soft light. It stays on the side of `normal`,
/// so that a surface does not shadow itself and the light keeps its strength.
Arrival arrival_from_part(const Light& light, Point at, Vector normal, Uv u);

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
