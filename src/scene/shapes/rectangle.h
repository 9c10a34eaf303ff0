#pragma once

#include <array>

#include "scene/shapes/geometry.h"

namespace nr {

/// The points center + a u + b v, for a and b from -1 to 1. It faces along cross(u, v).
struct Rectangle {
  Point center;
  Vector u{0.5, 0, 0};  ///< This is at right angles to `v`.
  Vector v{0, 0, -0.5};

  static constexpr std::array kWords{"Rectangle"};
  static Rectangle read(FieldReader& fields, std::string_view /*word*/) {
    return read_facing(fields, fields.direction("normal", {0, 1, 0}), "Rectangle");
  }

  /// `n` is a unit vector, and `word` names the statement in messages.
  static Rectangle read_facing(FieldReader& fields, Vector n, const std::string& word) {
    const Point middle = fields.point("center", {});
    std::array<double, 2> size{1, 1};
    const bool is_given = fields.numbers("size", size);
    if (is_given && std::min(size[0], size[1]) < 0) {
      fields.error("size", "a side of this " + word + " cannot be negative");
    } else if (is_given && std::min(size[0], size[1]) == 0 && !fields.is_computed("size")) {
      fields.warning("size", "a side of this " + word + " is 0, so it cannot be seen");
    }
    // This is the shortest turn from y to the normal. Straight down, it is half a turn about x.
    const Vector axis = unit(cross(Vector{0, 1, 0}, n));
    const Affine turn = rotation(is_finite(axis) ? axis : Vector{1, 0, 0},
                                 degrees(std::atan2(std::hypot(n.x, n.z), n.y)));
    Rectangle rectangle{middle, turn * Vector{size[0] / 2, 0, 0},
                        turn * Vector{0, 0, -size[1] / 2}};
    // A texture's top is toward v, so the sides trade names until it stands as it would on a Disk.
    constexpr double kEighthOfATurn = 0.707;
    for (int i = 0; i < 3 && dot(unit(rectangle.v), tangents_of(n).second) < kEighthOfATurn; ++i) {
      rectangle = {middle, rectangle.v, -rectangle.u};
    }
    return rectangle;
  }

  Vector normal() const { return cross(unit(u), unit(v)); }
  bool is_empty() const { return !is_finite(normal()); }

  Bounds bounds(const Affine& m) const {
    return m * from_columns(u, v, {}, center) * Bounds{{-1, -1, 0}, {1, 1, 0}};
  }

  [[gnu::always_inline]] ShapeHit intersect(const Ray& ray, double /*t_min*/) const {
    const Vector from_center = ray.origin - center;
    const double t = -dot(cross(u, v), from_center) / dot(cross(u, v), ray.direction);
    const Vector offset = from_center + t * ray.direction;
    const bool is_within_u = std::abs(dot(offset, u)) <= dot(u, u);
    const bool is_within_v = std::abs(dot(offset, v)) <= dot(v, v);
    return {(is_within_u & is_within_v) ? t : kMiss};
  }

  LocalSurface surface(const ShapePoint& /*at*/) const {
    return surface_facing(cross(u, v), magnitude(center) + magnitude(u) + magnitude(v));
  }

  TexturePlace texture_place(const ShapePoint& at, Vector /*outward*/) const {
    return {linear_coordinate(at.point - center, unit(u), 2 * length(u), 0.5),
            linear_coordinate(at.point - center, unit(v), 2 * length(v), 0.5)};
  }
};

}  // namespace nr
