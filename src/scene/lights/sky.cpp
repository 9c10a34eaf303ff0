#include "scene/lights/sky.h"

#include "math/angle.h"

namespace nr {

Color Sky::toward(Vector direction) const {
  if (map) {
    return strength * map->mean(map_place_of(local_from_world * direction), {}, {}, {true, false});
  }
  if (cube_map) {
    return strength * cube_map->toward(direction);
  }
  return horizon ? mix(*horizon, color, std::max(unit(local_from_world * direction).y, 0.0))
                 : color;
}

Uv map_place_of(Vector direction) {
  const double level = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  return {0.5 + std::atan2(direction.x, -direction.z) / (2 * kPi),
          0.5 + std::atan2(direction.y, level) / kPi};
}

Vector map_direction_of(Uv place) {
  const double longitude = 2 * kPi * (place.u - 0.5);
  const double latitude = kPi * (place.v - 0.5);
  return {std::cos(latitude) * std::sin(longitude), std::sin(latitude),
          -std::cos(latitude) * std::cos(longitude)};
}

}  // namespace nr
