// Three types of triple, because a transform treats each differently.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace nr {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class Kind>
struct Triple {
  double x = 0;
  double y = 0;
  double z = 0;

  constexpr double operator[](std::size_t axis) const {
    if (axis == 0) {
      return x;
    }
    return axis == 1 ? y : z;
  }
  bool operator==(const Triple&) const = default;
};

/// A position: moved by a transform's translation.
using Point = Triple<struct PointKind>;
/// A direction or a displacement: not moved by translation.
using Vector = Triple<struct VectorKind>;
/// Perpendicular to a surface, or any other gradient: moved by the inverse transpose.
using Normal = Triple<struct NormalKind>;

template <class Kind>
constexpr Vector as_vector(Triple<Kind> a) {
  return {a.x, a.y, a.z};
}
constexpr Point as_point(Vector a) {
  return {a.x, a.y, a.z};
}
constexpr Normal as_normal(Vector a) {
  return {a.x, a.y, a.z};
}

constexpr Vector operator+(Vector a, Vector b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vector operator-(Vector a, Vector b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vector operator-(Vector a) {
  return {-a.x, -a.y, -a.z};
}
constexpr Normal operator-(Normal a) {
  return {-a.x, -a.y, -a.z};
}
constexpr Vector operator*(double factor, Vector a) {
  return {factor * a.x, factor * a.y, factor * a.z};
}
constexpr Vector operator/(Vector a, double divisor) {
  return {a.x / divisor, a.y / divisor, a.z / divisor};
}
constexpr Vector operator-(Point a, Point b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Point operator+(Point a, Vector b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Point operator-(Point a, Vector b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class A, class B>
constexpr double dot(Triple<A> a, Triple<B> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

constexpr Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The largest absolute coordinate: the size that rounding errors scale with.
template <class Kind>
inline double magnitude(Triple<Kind> a) {
  return std::max(std::max(std::abs(a.x), std::abs(a.y)), std::abs(a.z));
}

[[gnu::noinline, gnu::cold]] inline double extreme_length(double x, double y, double z) {
  return std::hypot(x, y, z);
}

template <class Kind>
[[gnu::always_inline]] inline double length(Triple<Kind> a) {
  const double squared = dot(a, a);
  // The square leaves a double's range long before the length does.
  return squared > 1e-280 && squared < 1e280 ? std::sqrt(squared) : extreme_length(a.x, a.y, a.z);
}

/// Returns it at length one. The zero vector gives NaNs.
template <class Kind>
[[gnu::always_inline]] inline Triple<Kind> unit(Triple<Kind> a) {
  const double factor = 1 / length(a);
  return {a.x * factor, a.y * factor, a.z * factor};
}

template <class Kind>
inline bool is_finite(Triple<Kind> a) {
  return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// The part of `a` at right angles to the unit vector `axis`.
inline Vector across(Vector a, Vector axis) {
  return a - dot(a, axis) * axis;
}

/// Two unit vectors that make a right-handed frame with a third.
struct Tangents {
  Vector first;
  Vector second;
};

/// For the axis +y they are +x and -z, so a picture on a floor reads upright from the front.
inline Tangents tangents_of(Vector unit_axis) {
  const bool is_upright = std::abs(unit_axis.y) > 0.999;
  const Vector first =
      unit(is_upright ? across({1, 0, 0}, unit_axis) : cross({0, 1, 0}, unit_axis));
  return {first, cross(unit_axis, first)};
}

}  // namespace nr
