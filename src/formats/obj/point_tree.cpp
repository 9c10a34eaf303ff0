#include "formats/obj/point_tree.h"

#include <algorithm>
#include <cmath>

#include "math/vector.h"

namespace nr {
namespace {

bool triangle_holds(const std::array<Point2, 3>& triangle, Point2 point) {
  return std::find(triangle.begin(), triangle.end(), point) == triangle.end() &&
         twice_area(triangle[0], triangle[1], point) >= 0 &&
         twice_area(triangle[1], triangle[2], point) >= 0 &&
         twice_area(triangle[2], triangle[0], point) >= 0;
}

}  // namespace

PointTree::PointTree(std::span<const Point2> points, std::vector<std::size_t> members)
    : points_(points),
      members_(std::move(members)),
      boxes_(members_.size()),
      is_removed_(points.size()) {
  build(0, members_.size());
}

Point2 PointTree::Box::local(Point2 point) const {
  return {axis.x * point.x + axis.y * point.y, axis.x * point.y - axis.y * point.x};
}

/// Two convex shapes that are apart are separated by an edge of one of them.
bool PointTree::Box::misses(const std::array<Point2, 3>& triangle) const {
  const Point2 a = local(triangle[0]);
  const Point2 b = local(triangle[1]);
  const Point2 c = local(triangle[2]);
  const auto is_outside = [&](Point2 from, Point2 to) {
    const Point2 innermost{to.y > from.y ? low.x : high.x, to.x > from.x ? high.y : low.y};
    return twice_area(from, to, innermost) < 0;
  };
  return std::max({a.x, b.x, c.x}) < low.x || std::min({a.x, b.x, c.x}) > high.x ||
         std::max({a.y, b.y, c.y}) < low.y || std::min({a.y, b.y, c.y}) > high.y ||
         is_outside(a, b) || is_outside(b, c) || is_outside(c, a);
}

void PointTree::build(std::size_t begin, std::size_t end) {
  if (begin == end) {
    return;
  }
  const std::span<std::size_t> range = std::span(members_).subspan(begin, end - begin);
  const auto ordered_by = [&](double Point2::*coordinate) {
    return [this, coordinate](std::size_t a, std::size_t b) {
      return points_[a].*coordinate < points_[b].*coordinate;
    };
  };
  const auto spread_in = [&](double Point2::*coordinate) {
    const auto ends = std::minmax_element(range.begin(), range.end(), ordered_by(coordinate));
    const Point2 first = points_[*ends.first];
    const Point2 last = points_[*ends.second];
    return Point2{last.x - first.x, last.y - first.y};
  };
  const Point2 wide = spread_in(&Point2::x);
  const Point2 tall = spread_in(&Point2::y);
  const Point2 along = wide.x >= tall.y ? wide : tall;
  const double size = std::hypot(along.x, along.y);
  Box box{size > 0 ? Point2{along.x / size, along.y / size} : Point2{1, 0},
          {kInfinity, kInfinity},
          {-kInfinity, -kInfinity}};
  for (const std::size_t member : range) {
    const Point2 at = box.local(points_[member]);
    const double rounding = 1e-13 * (std::abs(at.x) + std::abs(at.y));
    box.low = {std::min(box.low.x, at.x - rounding), std::min(box.low.y, at.y - rounding)};
    box.high = {std::max(box.high.x, at.x + rounding), std::max(box.high.y, at.y + rounding)};
  }
  const std::size_t middle = (begin + end) / 2;
  boxes_[middle] = box;
  std::nth_element(range.begin(), range.begin() + static_cast<std::ptrdiff_t>(middle - begin),
                   range.end(), ordered_by(wide.x >= tall.y ? &Point2::x : &Point2::y));
  build(begin, middle);
  build(middle + 1, end);
}

bool PointTree::has_point_in(const std::array<Point2, 3>& triangle, std::size_t begin,
                             std::size_t end) const {
  const std::size_t middle = (begin + end) / 2;
  if (begin == end || boxes_[middle].misses(triangle)) {
    return false;
  }
  const std::size_t root = members_[middle];
  return (!is_removed_[root] && triangle_holds(triangle, points_[root])) ||
         has_point_in(triangle, begin, middle) || has_point_in(triangle, middle + 1, end);
}

}  // namespace nr
