#pragma once

#include <array>

#include "scene/shapes/geometry.h"

namespace nr {

struct Disk {
  Point center;
  Normal normal{0, 1, 0};  ///< This is a unit vector.
  double radius = 1;

  static constexpr std::array kWords{"Disk"};
  static Disk read(FieldReader& fields, std::string_view /*word*/) {
    return {fields.point("center", {}), as_normal(fields.direction("normal", {0, 1, 0})),
            fields.size("radius", 1)};
  }

  bool is_empty() const { return radius == 0; }
  Bounds bounds(const Affine& m) const {
    return circle_bounds(m, center, as_vector(normal), radius);
  }

  ShapeHit intersect(const Ray& ray, double /*t_min*/) const {
    const Vector from_center = ray.origin - center;
    const double t = -dot(normal, from_center) / dot(normal, ray.direction);
    const Vector offset = from_center + t * ray.direction;
    return {dot(offset, offset) <= radius * radius ? t : kMiss};
  }

  LocalSurface surface(const ShapePoint& /*at*/) const {
    return {normal, normal, magnitude(center)};
  }

  TexturePlace texture_place(const ShapePoint& at, Vector outward) const {
    return place_on_circle(at.point - center, outward, radius);
  }
};

}  // namespace nr
