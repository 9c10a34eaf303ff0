#pragma once

#include <array>
#include <variant>

#include "scene/shapes/sphere.h"

namespace nr {

/// A ray, split into its parts along a shape's axis and across it. Its own t = 0 is its nearest
/// point to the shape, so that a far origin costs no digits; `shift` is that point's real t.
struct AxialRay {
  double shift;
  double height;
  double climb;
  Vector offset;
  Vector drift;
  double axis_length;
};

inline AxialRay along_axis(Point base, Point top, const Ray& ray) {
  const double axis_length = length(top - base);
  const Vector axis = (top - base) / axis_length;
  const Vector from_base = ray.origin - base;
  const double shift =
      dot(0.5 * (top - base) - from_base, ray.direction) / dot(ray.direction, ray.direction);
  const Vector start = from_base + shift * ray.direction;
  return {shift,
          dot(start, axis),
          dot(ray.direction, axis),
          across(start, axis),
          across(ray.direction, axis),
          axis_length};
}

/// Intersects an endless cylinder, or the half of a double cone where the radius is positive.
inline Interval interval_inside_side(const AxialRay& ray, double base_radius, double slope) {
  const double radius = base_radius + slope * ray.height;
  const double growth = slope * ray.climb;
  const double a = dot(ray.drift, ray.drift) - growth * growth;
  const double b = dot(ray.offset, ray.drift) - radius * growth;
  const double c = dot(ray.offset, ray.offset) - radius * radius;
  if (a == 0 && b == 0) {
    return c <= 0 ? Interval{-kInfinity, kInfinity} : Interval{kMiss, kMiss};
  }
  // This is b^2 - a c, in a form that does not cancel for a thin shape.
  const Vector widening = radius * ray.drift - growth * ray.offset;
  const Vector turning = cross(ray.offset, ray.drift);
  const double discriminant = dot(widening, widening) - dot(turning, turning);
  if (discriminant < 0 && a >= 0) {
    return {kMiss, kMiss};
  }
  const double q = -(b + std::copysign(std::sqrt(std::max(discriminant, 0.0)), b));
  const double other = q == 0 ? 0 : c / q;
  const double first = std::min(q / a, other);
  const double second = std::max(q / a, other);
  if (a >= 0) {
    return {first, second};
  }
  return growth > 0 ? Interval{second, kInfinity} : Interval{-kInfinity, first};
}

/// It is a cylinder when its radii are equal. `base` and `top` differ.
struct Cone {
  Point base;
  Point top{0, 1, 0};
  double base_radius = 1;
  double top_radius = 0;
  bool has_caps = true;

  enum Part : std::uint32_t { Side, BaseCap, TopCap };

  static constexpr std::array kWords{"Cylinder", "Cone"};
  /// One with no length is a sphere of no size, so that an animation may pass through that.
  static std::variant<Cone, Sphere> read(FieldReader& fields, std::string_view word) {
    const Cone cone = read_fields(fields, word);
    return cone.has_length() ? std::variant<Cone, Sphere>(cone) : Sphere{cone.base, 0};
  }

  static Cone read_fields(FieldReader& fields, std::string_view word) {
    Cone cone{fields.point("base", {}), fields.point("top", {0, 1, 0})};
    const bool is_moving = fields.depends_on_time();
    cone.top_radius = word == "Cone" ? fields.length("topRadius", 0) : 0;
    cone.base_radius = cone.top_radius > 0 ? fields.length("radius", 1) : fields.size("radius", 1);
    cone.top_radius = word == "Cone" ? cone.top_radius : cone.base_radius;
    cone.has_caps = fields.is_on("caps").value_or(true);
    if (!cone.has_length() && !is_moving && !(word == "Capsule" && cone.has_caps)) {
      fields.error(fields.has("top") ? "top" : "base",
                   "'base' and 'top' are the same point, so this shape has no length; move one");
    }
    return cone;
  }

  std::string_view word() const { return kWords[base_radius == top_radius ? 0 : 1]; }
  bool has_length() const { return is_finite(unit(top - base)); }
  bool is_empty() const { return base_radius + top_radius == 0; }

  std::optional<double> volume() const {
    const double a = base_radius;
    const double b = top_radius;
    return has_caps ? std::optional(kPi / 3 * length(top - base) * (a * a + a * b + b * b))
                    : std::nullopt;
  }

  Bounds bounds(const Affine& m) const {
    const Vector axis = unit(top - base);
    return joined(circle_bounds(m, base, axis, base_radius),
                  circle_bounds(m, top, axis, top_radius));
  }

  ShapeHit intersect(const Ray& local_ray, double t_min) const {
    const AxialRay ray = along_axis(base, top, local_ray);
    const double slope = (top_radius - base_radius) / ray.axis_length;
    const Interval side = interval_inside_side(ray, base_radius, slope);
    const Interval slab = interval_between(0, ray.axis_length, ray.height, ray.climb);
    if (!(side.enter <= slab.leave && slab.enter <= side.leave && slab.enter <= slab.leave)) {
      return {};
    }
    const auto hit_at = [&](double on_side, double on_cap, bool is_side, bool is_top) {
      const double on_open_end = has_caps ? on_cap : kMiss;
      const Part cap = is_top ? TopCap : BaseCap;
      return ShapeHit{ray.shift + (is_side ? on_side : on_open_end), is_side ? Side : cap};
    };
    const ShapeHit enter = hit_at(side.enter, slab.enter, side.enter > slab.enter, ray.climb < 0);
    const bool leaves_by_side = side.leave < slab.leave;
    return enter.t >= t_min ? enter : hit_at(side.leave, slab.leave, leaves_by_side, ray.climb > 0);
  }

  LocalSurface surface(const ShapePoint& at) const {
    const double height = length(top - base);
    const Vector axis = (top - base) / height;
    const double size = magnitude(base) + height + std::max(base_radius, top_radius);
    if (at.part != Side) {
      return surface_facing(at.part == TopCap ? axis : -axis, size);
    }
    const Vector radial = unit(across(at.point - base, axis));
    const Vector lean = (base_radius - top_radius) * axis;
    return surface_facing(is_finite(radial) ? height * radial + lean : lean, size);
  }

  TexturePlace texture_place(const ShapePoint& at, Vector outward) const {
    const Vector offset = at.point - base;
    if (at.part != Side) {
      return place_on_circle(offset, outward, at.part == TopCap ? top_radius : base_radius);
    }
    const Vector axis = top - base;
    return {longitude(offset, unit(axis)), linear_coordinate(offset, unit(axis), length(axis), 0)};
  }
};

}  // namespace nr
