#pragma once

#include <array>

#include "scene/shapes/geometry.h"

namespace nr {

/// The points p with dot(normal, p) = offset.
struct Plane {
  Normal normal{0, 1, 0};  ///< This is a unit vector.
  double offset = 0;

  static constexpr std::array kWords{"Plane"};
  static Plane read(FieldReader& fields, std::string_view /*word*/) {
    return {as_normal(fields.direction("normal", {0, 1, 0})), fields.number("offset", 0)};
  }

  /// No box holds a plane, so its bounds are empty.
  static Bounds bounds(const Affine& /*m*/) { return {}; }

  [[gnu::always_inline]] ShapeHit intersect(const Ray& ray, double /*t_min*/) const {
    const double t = (offset - dot(normal, ray.origin)) / dot(normal, ray.direction);
    return {std::abs(t) < kInfinity ? t : kMiss};
  }

  LocalSurface surface(const ShapePoint& /*at*/) const {
    return {normal, normal, std::abs(offset)};
  }

  static TexturePlace texture_place(const ShapePoint& at, Vector outward) {
    const Tangents tangents = tangents_of(outward);
    return {{dot(at.point, tangents.first), as_normal(tangents.first)},
            {dot(at.point, tangents.second), as_normal(tangents.second)}};
  }
};

/// The matrix must have an inverse.
inline Plane operator*(const Affine& m, const Plane& plane) {
  const Normal normal = unit(normal_out_of(inverse(m).value_or(Affine{}), plane.normal));
  return {normal, dot(normal, m * as_point(plane.offset * as_vector(plane.normal)))};
}

}  // namespace nr
