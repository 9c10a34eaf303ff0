#pragma once

#include "math/affine.h"
#include "scene/lights/background.h"

namespace nr {

/// What a ray that hits nothing sees. Its members are those of a `Background`.
struct Sky {
  Color color = grey(0.5);
  std::optional<Color> horizon;
  std::shared_ptr<const CubeMap> cube_map;
  std::shared_ptr<const Texture> map;
  double strength = 1;
  /// This turns the map and the horizon. A cube map stays as the courses have it.
  Affine local_from_world;

  bool is_uniform() const { return !horizon && !cube_map && !map; }
  /// `direction` is in the world's frame.
  Color toward(Vector direction) const;
};

/// Returns where a direction lies in a latitude-longitude picture, whose middle is toward -z and
/// whose top is toward +y.
Uv map_place_of(Vector direction);
/// Is the inverse of `map_place_of`, and returns a unit vector.
Vector map_direction_of(Uv place);

}  // namespace nr
