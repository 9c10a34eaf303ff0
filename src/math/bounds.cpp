#include "math/bounds.h"

namespace nr {

Bounds bounds_around(Point center, Vector half_size) {
  return {center - half_size, center + half_size};
}

Bounds overlap_of(const Bounds& a, const Bounds& b) {
  const Bounds box{
      {std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
      {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
  return box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z ? Bounds{} : box;
}

Bounds operator*(const Affine& m, const Bounds& box) {
  if (box.empty()) {
    return box;
  }
  const Vector half = 0.5 * box.size();
  const auto reach = [&](Vector row) {
    return std::abs(row.x) * half.x + std::abs(row.y) * half.y + std::abs(row.z) * half.z;
  };
  return bounds_around(m * box.center(), {reach(m.rows[0]), reach(m.rows[1]), reach(m.rows[2])});
}

Bounds ball_bounds(const Affine& m, Point center, double radius) {
  return bounds_around(m * center,
                       radius * Vector{length(m.rows[0]), length(m.rows[1]), length(m.rows[2])});
}

Extent extent_of(const Bounds& box) {
  if (box.empty()) {
    return {};
  }
  return {box, box.center(), length(box.size()) / 2};
}

Extent operator*(const Affine& m, const Extent& extent) {
  if (extent.box.empty()) {
    return extent;
  }
  const Bounds a = m * extent.box;
  const Bounds b = ball_bounds(m, extent.center, extent.radius);
  // Including both corners keeps the overlap valid when rounding makes a flat one cross over.
  Bounds overlap;
  overlap.include(
      Point{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)});
  overlap.include(
      Point{std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)});
  return {overlap, m * extent.center, extent.radius * largest_stretch(m)};
}

}  // namespace nr
