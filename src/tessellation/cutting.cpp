// Each cutter meets the triangle's plane in a segment. Those split the triangle as a binary space
// partition, in random order, which makes O(n log n) pieces (Paterson and Yao 1990).
#include "tessellation/cutting.h"

#include <algorithm>

#include "math/hash.h"

namespace nr {
namespace {

/// The ends of a segment in the triangle's plane, and a unit vector in that plane, across it.
struct Cut {
  std::array<Point, 2> ends;
  Vector across;

  double height_of(Point point, double tolerance) const {
    const double height = dot(across, point - ends[0]);
    return std::abs(height) > tolerance ? height : 0;
  }
};

Point where_zero(Point a, double at_a, Point b, double at_b) {
  return a + at_a / (at_a - at_b) * (b - a);
}

Vector facing_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return unit(cross(b - a, c - a));
}

/// A cutter that lies in the plane makes no cut, but its neighbours that leave the plane do.
std::optional<Cut> cut_of(const Triangle& cutter, const Cut& plane, double tolerance) {
  std::array<Point, 3> met;
  std::size_t count = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Point a = cutter.vertices[i];
    const Point b = cutter.vertices[(i + 1) % 3];
    const double at_a = plane.height_of(a, tolerance);
    const double at_b = plane.height_of(b, tolerance);
    if (at_a == 0 || at_a * at_b < 0) {
      met[count++] = at_a == 0 ? a : where_zero(a, at_a, b, at_b);
    }
  }
  const Vector across = unit(cross(plane.across, cross(facing_of(cutter), plane.across)));
  return count == 2 && is_finite(across) ? std::optional(Cut{{met[0], met[1]}, across})
                                         : std::nullopt;
}

/// Returns the parts of the cuts that lie above the line, or below it if `side` is -1.
std::vector<Cut> cuts_beside(std::span<const Cut> cuts, const Cut& line, double side,
                             double tolerance) {
  std::vector<Cut> kept;
  for (Cut cut : cuts) {
    const double first = side * line.height_of(cut.ends[0], tolerance);
    const double second = side * line.height_of(cut.ends[1], tolerance);
    if (first * second < 0) {
      cut.ends[first < 0 ? 0 : 1] = where_zero(cut.ends[0], first, cut.ends[1], second);
    }
    if (first > 0 || second > 0) {
      kept.push_back(cut);
    }
  }
  return kept;
}

/// Returns no corners if nothing of the polygon lies on that side.
ConvexPolygon polygon_beside(const ConvexPolygon& polygon, const Cut& line, double side,
                             double tolerance) {
  ConvexPolygon kept;
  bool has_area = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % polygon.size()];
    const double at_a = side * line.height_of(a, tolerance);
    const double at_b = side * line.height_of(b, tolerance);
    has_area |= at_a > 0;
    if (at_a >= 0) {
      kept.push_back(a);
    }
    if (at_a * at_b < 0) {
      kept.push_back(where_zero(a, at_a, b, at_b));
    }
  }
  return has_area ? kept : ConvexPolygon();
}

}  // namespace

std::vector<ConvexPolygon> cut_triangle(const Triangle& triangle, std::span<const Triangle> cutters,
                                        double tolerance) {
  const std::array<Point, 3>& corners = triangle.vertices;
  const Cut plane{{corners[0], corners[1]}, facing_of(triangle)};
  std::vector<Cut> all;
  for (const Triangle& cutter : cutters) {
    if (const std::optional<Cut> cut = cut_of(cutter, plane, tolerance)) {
      all.push_back(*cut);
    }
  }
  for (std::size_t i = 0; i < 3; ++i) {
    const Point next = corners[(i + 1) % 3];
    const Cut edge{{corners[i], next}, unit(cross(plane.across, next - corners[i]))};
    all = cuts_beside(all, edge, 1, tolerance);
  }
  std::vector<ConvexPolygon> pieces;
  std::vector<std::pair<ConvexPolygon, std::vector<Cut>>> open;
  open.emplace_back(ConvexPolygon(corners.begin(), corners.end()), std::move(all));
  while (!open.empty()) {
    auto [polygon, cuts] = std::move(open.back());
    open.pop_back();
    if (cuts.empty()) {
      pieces.push_back(std::move(polygon));
      continue;
    }
    std::swap(cuts[hash_in(pieces.size(), open.size()) % cuts.size()], cuts.back());
    const Cut line = cuts.back();
    cuts.pop_back();
    for (const double side : {-1.0, 1.0}) {
      if (ConvexPolygon part = polygon_beside(polygon, line, side, tolerance); !part.empty()) {
        open.emplace_back(std::move(part), cuts_beside(cuts, line, side, tolerance));
      }
    }
  }
  return pieces;
}

}  // namespace nr
