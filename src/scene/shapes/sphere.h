#pragma once

#include <array>

#include "scene/shapes/geometry.h"

namespace nr {

struct Sphere {
  Point center;
  double radius = 1;

  static constexpr std::array kWords{"Sphere"};
  static Sphere read(FieldReader& fields, std::string_view /*word*/) {
    return {fields.point("center", {}), fields.size("radius", 1)};
  }

  bool is_empty() const { return radius == 0; }
  std::optional<double> volume() const { return 4 * kPi / 3 * radius * radius * radius; }
  Bounds bounds(const Affine& m) const { return ball_bounds(m, center, radius); }

  /// It starts from the ray's nearest point to the center, which keeps a small far sphere round
  /// (Haines et al. 2019, "Precision improvements for ray/sphere intersection").
  [[gnu::always_inline]] Interval interval(const Ray& ray) const {
    const Vector from_center = ray.origin - center;
    const double per_length_squared = 1 / dot(ray.direction, ray.direction);
    const double nearest = -dot(from_center, ray.direction) * per_length_squared;
    const Vector gap = from_center + nearest * ray.direction;
    const double half = std::sqrt((radius * radius - dot(gap, gap)) * per_length_squared);
    return {nearest - half, nearest + half};
  }

  [[gnu::always_inline]] ShapeHit intersect(const Ray& ray, double t_min) const {
    const Interval inside = interval(ray);
    return {inside.enter >= t_min ? inside.enter : inside.leave};
  }

  LocalSurface surface(const ShapePoint& at) const {
    return surface_facing(at.point - center, magnitude(center) + radius);
  }

  TexturePlace texture_place(const ShapePoint& at, Vector /*outward*/) const {
    const Vector offset = at.point - center;
    return {longitude(offset, {0, 1, 0}), latitude(offset, offset, kPi)};
  }
};

}  // namespace nr
