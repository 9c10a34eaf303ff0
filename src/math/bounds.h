#pragma once

#include "math/affine.h"
#include "math/vector.h"

namespace nr {

/// An axis-aligned box. Empty by default.
struct Bounds {
  Point min{kInfinity, kInfinity, kInfinity};
  Point max{-kInfinity, -kInfinity, -kInfinity};

  bool empty() const { return min.x > max.x; }
  Vector size() const { return max - min; }
  Point center() const { return min + 0.5 * size(); }

  void include(const Bounds& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y),
           std::min(min.z, other.min.z)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y),
           std::max(max.z, other.max.z)};
  }
  void include(Point point) { include(Bounds{point, point}); }
};

Bounds bounds_around(Point center, Vector half_size);

/// Returns what lies in both boxes.
Bounds overlap_of(const Bounds& a, const Bounds& b);

/// The box around a moved box (Arvo 1990).
Bounds operator*(const Affine& m, const Bounds& box);

/// The exact box around a moved ball.
Bounds ball_bounds(const Affine& m, Point center, double radius);

/// A box and a ball that both hold something. A box alone grows at each rotation, without end in
/// a deep graph; the ball does not.
struct Extent {
  Bounds box;
  Point center;
  double radius = 0;
};

Extent extent_of(const Bounds& box);
Extent operator*(const Affine& m, const Extent& extent);

/// The extent around `part(0)` to `part(count - 1)`, none of them empty.
template <class Part>
Extent extent_around(std::size_t count, Part part) {
  Bounds box;
  for (std::size_t i = 0; i < count; ++i) {
    box.include(part(i).box);
  }
  Extent whole = extent_of(box);
  double reach = 0;
  for (std::size_t i = 0; i < count; ++i) {
    reach = std::max(reach, length(part(i).center - whole.center) + part(i).radius);
  }
  whole.radius = std::min(whole.radius, reach);
  return whole;
}

}  // namespace nr
