// What the shapes' files share: the types that they answer in, and a little geometry. Everything
// here is in a shape's own frame.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "image/color.h"
#include "math/angle.h"
#include "math/bounds.h"
#include "math/ray.h"
#include "scene/fields.h"

namespace nr {

struct Mesh;

/// This t stands for no hit. No comparison with it holds, so it is never within a ray's limits.
constexpr double kMiss = std::numeric_limits<double>::quiet_NaN();

/// Its `t` may lie before t_min, and is then no hit.
struct ShapeHit {
  double t = kMiss;
  std::uint32_t part = 0;  ///< This tells a cone's caps from its side, or a mesh's triangles apart.
};

/// A ray is inside a solid between these values of t. They are NaN when it never is.
struct Interval {
  double enter;
  double leave;
};

/// Intersects the slab between two planes across one axis. A ray that runs along them is inside
/// always or never.
[[gnu::always_inline]] inline Interval interval_between(double low, double high, double start,
                                                        double speed) {
  const double at_low = (low - start) / speed;
  const double at_high = (high - start) / speed;
  const double always = ((start >= low) & (start <= high)) ? kInfinity : -kInfinity;
  return {speed == 0 ? -always : std::min(at_low, at_high),
          speed == 0 ? always : std::max(at_low, at_high)};
}

/// Where a ray hit a shape.
struct ShapePoint {
  Point point;
  std::uint32_t part;
  Vector direction;  ///< This is the ray's.
};

/// A smooth mesh's normals say that its true surface lies above the facet (Hanika 2021).
struct Bulge {
  double height = 0;
  const Mesh* mesh = nullptr;
};

struct LocalSurface {
  Normal outward;  ///< This is a unit vector.
  Normal shading;  ///< This differs from `outward` only on a smooth mesh.
  /// Rounding errors are in proportion to this size of the shape's own numbers.
  double size = 0;
  Bulge bulge = {};
};

[[gnu::always_inline]] inline LocalSurface surface_facing(Vector outward, double size) {
  const Normal normal = as_normal(unit(outward));
  return {normal, normal, size};
}

/// A texture coordinate, and how it changes with position.
struct Coordinate {
  double value = 0;
  Normal gradient;
  bool repeats = true;  ///< This is false where the picture covers the shape once, and has an edge.
};

struct TexturePlace {
  Coordinate u;
  Coordinate v;
  bool is_from_file = false;  ///< These are a mesh's own coordinates.
  Color vertex_color = grey(1);
  double vertex_alpha = 1;
  std::optional<std::array<Coordinate, 2>> second = std::nullopt;  ///< A mesh's second u and v.
};

/// Returns a coordinate that is `at_zero` where the offset is zero, and grows by 1 for each `span`
/// along the unit `axis`.
inline Coordinate linear_coordinate(Vector offset, Vector axis, double span, double at_zero) {
  return {at_zero + dot(offset, axis) / span, as_normal(axis / span), false};
}

/// Returns the angle from the unit `middle` toward the unit `forward`, as a coordinate that is 0.5
/// at `middle`, and grows by 1 for each `span` radians.
inline Coordinate angular_coordinate(Vector offset, Vector middle, Vector forward, double span) {
  const double x = dot(offset, middle);
  const double y = dot(offset, forward);
  return {0.5 + std::atan2(y, x) / span,
          as_normal((x * forward - y * middle) / (span * (x * x + y * y))), span > kPi};
}

/// An upright shape shows its picture's middle to +z.
inline Coordinate longitude(Vector offset, Vector axis) {
  const Tangents tangents = tangents_of(axis);
  return angular_coordinate(offset, -tangents.second, tangents.first, 2 * kPi);
}

/// This coordinate runs from below to above, on the side of the y axis that `from_center` is on.
inline Coordinate latitude(Vector offset, Vector from_center, double span) {
  return angular_coordinate(offset, unit(Vector{from_center.x, 0, from_center.z}), {0, 1, 0}, span);
}

inline TexturePlace place_on_circle(Vector offset, Vector outward, double radius) {
  const Tangents tangents = tangents_of(outward);
  return {linear_coordinate(offset, tangents.first, 2 * radius, 0.5),
          linear_coordinate(offset, tangents.second, 2 * radius, 0.5)};
}

inline Bounds circle_bounds(const Affine& m, Point center, Vector unit_axis, double radius) {
  const auto half_side = [&](Vector row) { return radius * length(cross(row, unit_axis)); };
  return bounds_around(m * center,
                       {half_side(m.rows[0]), half_side(m.rows[1]), half_side(m.rows[2])});
}

inline Bounds joined(Bounds a, const Bounds& b) {
  a.include(b);
  return a;
}

}  // namespace nr
