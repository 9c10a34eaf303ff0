// What the integrator did with one ray, for a person to read.
#pragma once

#include <optional>
#include <vector>

#include "render/bsdf/lighting.h"

namespace nr {

enum class RayKind { Camera, Mirror, Refracted };

struct LoggedLight {
  Vector toward;
  Color arriving;     ///< This is left after attenuation and a spot light's cone.
  double cosine = 0;  ///< This is N.L, with the normal that is lit.
  Color reaching;     ///< What is left of it after shadows.
  Color diffuse;      ///< What it adds to the ray's colour.
  Color specular;
  std::optional<Route> blocker;
};

struct LoggedHit {
  SurfaceInteraction surface;
  Route route;
  bool is_back = false;
  bool is_black = false;  ///< A back face, in an edition that leaves those black.

  MaterialParameters parameters;
  Color ambient;
  std::vector<LoggedLight> lights;
  Color area_lights;  ///< Together they add this to the ray's colour.
};

struct LoggedRay {
  RayKind kind = RayKind::Camera;
  int depth = 0;  ///< Its parent is the latest ray before it with one less.
  Ray ray;
  Color factor;  ///< Its parent multiplies its colour by this.
  std::optional<LoggedHit> hit;
  bool is_trapped = false;  ///< Its hit reflects it totally.
  bool is_last = false;     ///< The limit on bounces lets no ray follow it.
};

/// Parents come before their children.
using RayLog = std::vector<LoggedRay>;

}  // namespace nr
