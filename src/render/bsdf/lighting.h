// One light on one point.
#pragma once

#include "render/bsdf/parameters.h"
#include "render/rules.h"

namespace nr {

struct Arrival {
  Vector toward;    ///< The light, as a unit vector.
  double distance;  ///< A shadow ray must cover this.
  double strength;  ///< What is left of the light's colour after attenuation.
};

// These have no branches, for lane_loops.h. A light `kFades` unless its attenuation is 1 0 0.

template <bool kFades>
[[gnu::always_inline]] inline Arrival arrival_of(const DirectionalLight& light, Point /*at*/) {
  return {-light.direction, kInfinity, 1};
}

[[gnu::always_inline]] inline Arrival arrival_from(Point position, Point at) {
  const Vector to_light = position - at;
  const double distance = std::sqrt(dot(to_light, to_light));
  // A light set exactly in a ceiling must not be shadowed by it.
  return {(1 / distance) * to_light, distance * (1 - 0x1p-30) - 0x1p-44 * magnitude(position), 1};
}

template <bool kFades>
[[gnu::always_inline]] inline Arrival arrival_of(const PointLight& light, Point at) {
  const Arrival unfaded = arrival_from(light.position, at);
  const double distance = std::sqrt(dot(light.position - at, light.position - at));
  const double divisor =
      kFades
          ? light.attenuation.x + distance * (light.attenuation.y + distance * light.attenuation.z)
          : 1;
  // This is the window that KHR_lights_punctual recommends.
  const double squared_share = kFades ? distance * distance / (light.range * light.range) : 0;
  const double window = std::max(1 - squared_share * squared_share, 0.0);
  return {unfaded.toward, unfaded.distance, divisor > 0 ? window / divisor : 0};
}

inline bool fades(const Light& light) {
  const auto* point = std::get_if<PointLight>(&light);
  return point != nullptr && point->attenuation != Vector{1, 0, 0};
}

inline const Beam* beam_of(const DirectionalLight& /*light*/) {
  return nullptr;
}
inline const Beam* beam_of(const PointLight& light) {
  return light.beam ? &*light.beam : nullptr;
}

/// The share of a spot light that goes in the unit direction.
double share_in_beam(const Beam& beam, Vector direction);

/// The share of a light that a highlight sends on to the eye. All three vectors are of unit length.
Color specular_reflectance(const MaterialParameters& parameters, Normal normal, Vector to_light,
                           Vector to_eye, Highlight model);

inline Vector mirrored(Vector direction, Normal normal) {
  return direction - 2 * dot(direction, normal) * as_vector(normal);
}

/// Snell's law. `normal` faces the ray, and `ratio` is the index that it leaves over the index that
/// it enters. None when the light is trapped by total internal reflection.
std::optional<Vector> refracted(Vector direction, Normal normal, double ratio);

}  // namespace nr
