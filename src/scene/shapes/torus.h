#pragma once

#include <array>

#include "scene/shapes/geometry.h"

namespace nr {

/// It lies around the y axis.
struct Torus {
  Point center;
  double major = 1;
  double minor = 0.25;

  static constexpr std::array kWords{"Torus"};
  static Torus read(FieldReader& fields, std::string_view /*word*/) {
    return {fields.point("center", {}), fields.length("major", 1), fields.size("minor", 0.25)};
  }

  bool is_empty() const { return minor == 0; }
  std::optional<double> volume() const { return 2 * kPi * kPi * major * minor * minor; }

  bool holds(Point point) const {
    const Vector offset = point - center;
    const double outward = std::sqrt(offset.x * offset.x + offset.z * offset.z) - major;
    return outward * outward + offset.y * offset.y < minor * minor;
  }

  Bounds bounds(const Affine& m) const {
    const Bounds ring = circle_bounds(m, center, {0, 1, 0}, major);
    return joined(
        ball_bounds(m, center, minor),
        bounds_around(ring.center(), 0.5 * (ring.size() + ball_bounds(m, {}, minor).size())));
  }

  ShapeHit intersect(const Ray& ray, double t_min) const;

  LocalSurface surface(const ShapePoint& at) const {
    const Vector offset = at.point - center;
    const Vector radial = unit(Vector{offset.x, 0, offset.z});
    return surface_facing(is_finite(radial) ? offset - major * radial : offset,
                          magnitude(center) + major + minor);
  }

  TexturePlace texture_place(const ShapePoint& at, Vector outward) const {
    const Vector offset = at.point - center;
    return {longitude(offset, {0, 1, 0}), latitude(minor * outward, offset, 2 * kPi)};
  }
};

}  // namespace nr
