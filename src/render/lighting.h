// One light on one point.
#pragma once

#include "render/finish.h"
#include "scene/conventions.h"

namespace nr {

struct Arrival {
  Vector toward;    ///< The light, as a unit vector.
  double distance;  ///< That a shadow ray must cover.
  Color color;      ///< After attenuation and a spot light's cone, before shadows.
};

inline Arrival arrival_of(const DirectionalLight& light, Point /*at*/) {
  return {-light.direction, kInfinity, light.color};
}

/// The share of a spot light that goes in the unit direction.
double share_in_beam(const Beam& beam, Vector direction);

inline Arrival arrival_of(const PointLight& light, Point at) {
  const Vector to_light = light.position - at;
  const double distance = length(to_light);
  const Vector toward = (1 / distance) * to_light;
  const double divisor =
      light.attenuation.x + distance * (light.attenuation.y + distance * light.attenuation.z);
  const double strength =
      (divisor > 0 ? 1 / divisor : 0) * (light.beam ? share_in_beam(*light.beam, -toward) : 1);
  // A light set exactly in a ceiling must not be shadowed by it.
  const double short_of_light = distance * (1 - 0x1p-30) - 0x1p-44 * magnitude(light.position);
  return {toward, short_of_light, strength * light.color};
}

/// The share of a light that goes on to the eye.
struct Reflectance {
  Color diffuse;
  Color specular;
};

/// All three vectors are of unit length, and the light is on the normal's side.
Color specular_reflectance(const Finish& finish, Normal normal, Vector to_light, Vector to_eye,
                           Highlight model);

inline Reflectance reflectance_of(const Finish& finish, Normal normal, Vector to_light,
                                  Vector to_eye, Highlight model) {
  return {dot(normal, to_light) * finish.diffuse,
          finish.glosses.empty() ? Color{}
                                 : specular_reflectance(finish, normal, to_light, to_eye, model)};
}

inline Vector mirrored(Vector direction, Normal normal) {
  return direction - 2 * dot(direction, normal) * as_vector(normal);
}

/// Snell's law. `normal` faces the ray, and `ratio` is the index that it leaves over the index that
/// it enters. None when the light is trapped by total internal reflection.
std::optional<Vector> refracted(Vector direction, Normal normal, double ratio);

}  // namespace nr
