#pragma once

#include "scene/shapes/cone.h"

namespace nr {

/// Every point within `radius` of the segment. `base` and `top` differ.
struct Capsule {
  Point base;
  Point top{0, 1, 0};
  double radius = 1;

  static constexpr std::array kWords{"Capsule"};
  /// With no caps it is a tube, and with no length a sphere.
  static std::variant<Capsule, Cone, Sphere> read(FieldReader& fields, std::string_view word) {
    const Cone tube = Cone::read_fields(fields, word);
    if (!tube.has_length()) {
      return Sphere{tube.base, tube.has_caps ? tube.base_radius : 0};
    }
    if (!tube.has_caps) {
      return tube;
    }
    return Capsule{tube.base, tube.top, tube.base_radius};
  }

  bool is_empty() const { return radius == 0; }
  std::optional<double> volume() const {
    return kPi * radius * radius * (length(top - base) + 4 * radius / 3);
  }
  Bounds bounds(const Affine& m) const {
    return joined(ball_bounds(m, base, radius), ball_bounds(m, top, radius));
  }

  /// A capsule is convex, so the ray is inside from its first entry into any part to its last exit.
  ShapeHit intersect(const Ray& local_ray, double t_min) const {
    const AxialRay ray = along_axis(base, top, local_ray);
    const Interval side = interval_inside_side(ray, radius, 0);
    if (std::isnan(side.enter)) {
      return {};
    }
    const Interval slab = interval_between(0, ray.axis_length, ray.height, ray.climb);
    const Interval middle{ray.shift + std::max(side.enter, slab.enter),
                          ray.shift + std::min(side.leave, slab.leave)};
    Interval whole{kInfinity, -kInfinity};
    for (const Interval part : {middle, Sphere{base, radius}.interval(local_ray),
                                Sphere{top, radius}.interval(local_ray)}) {
      if (part.enter <= part.leave) {
        whole = {std::min(whole.enter, part.enter), std::max(whole.leave, part.leave)};
      }
    }
    if (whole.enter > whole.leave) {
      return {};
    }
    return {whole.enter >= t_min ? whole.enter : whole.leave};
  }

  LocalSurface surface(const ShapePoint& at) const {
    const Vector axis = top - base;
    const double share = std::clamp(dot(at.point - base, axis) / dot(axis, axis), 0.0, 1.0);
    return surface_facing(at.point - (base + share * axis),
                          magnitude(base) + magnitude(axis) + radius);
  }

  /// Its v is the distance over the surface, from pole to pole.
  TexturePlace texture_place(const ShapePoint& at, Vector outward) const {
    const double height = length(top - base);
    const Vector axis = unit(top - base);
    const Vector offset = at.point - base;
    const double whole = height + kPi * radius;
    const double over_cap = radius * std::acos(std::clamp(-dot(outward, axis), -1.0, 1.0));
    return {longitude(offset, axis),
            {(over_cap + std::clamp(dot(offset, axis), 0.0, height)) / whole,
             as_normal(unit(across(axis, outward)) / whole), false}};
  }
};

}  // namespace nr
