#pragma once

#include <array>
#include <string>

#include "scene/shapes/geometry.h"

namespace nr {

struct Box {
  Point min{-0.5, -0.5, -0.5};
  Point max{0.5, 0.5, 0.5};

  /// `RoundedBox` reads the statement, and gives one of these where it has no radius.
  static constexpr std::array<const char*, 0> kWords{};
  static std::string_view word() { return "Box"; }
  static Box read(FieldReader& fields, std::string_view /*word*/) {
    const Box box{fields.point("min", Box{}.min), fields.point("max", Box{}.max)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (box.min[axis] > box.max[axis]) {
        fields.error(fields.has("min") ? "min" : "max",
                     std::string("in ") + "xyz"[axis] + ", 'min' is " +
                         short_number(box.min[axis]) + " and 'max' is " +
                         short_number(box.max[axis]) + "; 'min' must be the smaller");
        return {};
      }
    }
    return box;
  }

  bool is_empty() const { return min == max; }
  std::optional<double> volume() const { return (max - min).x * (max - min).y * (max - min).z; }
  Bounds bounds(const Affine& m) const { return m * Bounds{min, max}; }

  [[gnu::always_inline]] ShapeHit intersect(const Ray& ray, double t_min) const {
    const Interval x = interval_between(min.x, max.x, ray.origin.x, ray.direction.x);
    const Interval y = interval_between(min.y, max.y, ray.origin.y, ray.direction.y);
    const Interval z = interval_between(min.z, max.z, ray.origin.z, ray.direction.z);
    const double enter = std::max(std::max(x.enter, y.enter), z.enter);
    const double leave = std::min(std::min(x.leave, y.leave), z.leave);
    const double t = enter >= t_min ? enter : leave;
    return {((enter <= leave) & (std::abs(t) < kInfinity)) ? t : kMiss};
  }

  /// The face is the one nearest along the ray, so a ray that skims one face into the next gets the
  /// next.
  LocalSurface surface(const ShapePoint& at) const {
    const auto along = [](std::size_t axis, double sign) {
      return Vector{axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
    };
    Vector outward;
    double nearest = kInfinity;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double to_min = std::abs(at.point[axis] - min[axis]);
      const double to_max = std::abs(at.point[axis] - max[axis]);
      const double gap = std::min(to_min, to_max) / std::abs(at.direction[axis]);
      if (gap < nearest) {
        const bool is_max = to_min == to_max ? at.direction[axis] < 0 : to_max < to_min;
        outward = along(axis, is_max ? 1 : -1);
        nearest = gap;
      }
    }
    // A face's own coordinate is the point's, whose size counts anyway.
    return surface_facing(outward, 0);
  }

  TexturePlace texture_place(const ShapePoint& at, Vector outward) const {
    const Bounds box{min, max};
    const auto across_face = [&](Vector axis) {
      return linear_coordinate(at.point - box.center(), axis, std::abs(dot(box.size(), axis)), 0.5);
    };
    const Tangents tangents = tangents_of(outward);
    return {across_face(tangents.first), across_face(tangents.second)};
  }
};

}  // namespace nr
