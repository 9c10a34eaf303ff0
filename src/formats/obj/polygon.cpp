// Triangulates by ear clipping (Meisters 1975), in the polygon's mean plane.

#include "formats/obj/polygon.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace nr {
namespace {

using Triangles = std::vector<std::array<std::size_t, 3>>;

struct Point2 {
  double x = 0;
  double y = 0;

  bool operator==(const Point2&) const = default;
};

/// The area is positive when the three points turn anticlockwise.
inline double twice_area(Point2 a, Point2 b, Point2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool triangle_holds(const std::array<Point2, 3>& triangle, Point2 point) {
  return std::ranges::find(triangle, point) == triangle.end() &&
         twice_area(triangle[0], triangle[1], point) >= 0 &&
         twice_area(triangle[1], triangle[2], point) >= 0 &&
         twice_area(triangle[2], triangle[0], point) >= 0;
}

/// This k-d tree aligns each box with its points, so a sliver beside a slanted row misses it.
class PointTree {
 public:
  /// Holds those of `points` that `members` lists. `points` must outlive it.
  PointTree(std::span<const Point2> points, std::vector<std::size_t> members)
      : points_(points),
        members_(std::move(members)),
        boxes_(members_.size()),
        is_removed_(points.size()) {
    build(0, members_.size());
  }

  /// Removing a point that the tree does not hold does nothing.
  void remove(std::size_t point) { is_removed_[point] = true; }

  /// The triangle is anticlockwise. Its edges count as inside it, but not its corners.
  bool has_point_in(const std::array<Point2, 3>& triangle) const {
    return has_point_in(triangle, 0, members_.size());
  }

 private:
  /// A box is a rectangle, in coordinates along `axis` and across it.
  struct Box {
    Point2 axis;
    Point2 low;
    Point2 high;

    Point2 local(Point2 point) const {
      return {axis.x * point.x + axis.y * point.y, axis.x * point.y - axis.y * point.x};
    }

    /// Two convex shapes that are apart are separated by an edge of one of them.
    bool misses(const std::array<Point2, 3>& triangle) const {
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
  };

  // A subtree is a range of `members_`. Its middle member is its root, and has its box.
  void build(std::size_t begin, std::size_t end) {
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

  bool has_point_in(const std::array<Point2, 3>& triangle, std::size_t begin,
                    std::size_t end) const {
    const std::size_t middle = (begin + end) / 2;
    if (begin == end || boxes_[middle].misses(triangle)) {
      return false;
    }
    const std::size_t root = members_[middle];
    return (!is_removed_[root] && triangle_holds(triangle, points_[root])) ||
           has_point_in(triangle, begin, middle) || has_point_in(triangle, middle + 1, end);
  }

  std::span<const Point2> points_;
  std::vector<std::size_t> members_;
  std::vector<Box> boxes_;
  std::vector<bool> is_removed_;
};

Vector area_normal(std::span<const Point> corners) {
  Vector normal;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    normal = normal + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  return normal;
}

bool is_convex(std::span<const Point> corners, Vector normal) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point middle = corners[(i + 1) % corners.size()];
    const Point last = corners[(i + 2) % corners.size()];
    if (dot(normal, cross(middle - corners[i], last - corners[i])) <= 0) {
      return false;
    }
  }
  return true;
}

/// Projects the corners, anticlockwise, onto an axis's plane, where straight lines stay exactly so.
std::vector<Point2> flattened(std::span<const Point> corners, Vector normal) {
  normal = normal / magnitude(normal);
  const Vector right = cross(std::abs(normal.y) < 1 ? Vector{0, 1, 0} : Vector{1, 0, 0}, normal);
  const Vector up = cross(normal, right);
  std::vector<Point2> points;
  points.reserve(corners.size());
  for (const Point corner : corners) {
    points.push_back({dot(right, corner - corners[0]), dot(up, corner - corners[0])});
  }
  return points;
}

/// Lists the reflex corners, since only those can lie inside an ear.
std::vector<std::size_t> reflex_corners_of(const std::vector<Point2>& points) {
  std::vector<std::size_t> reflex;
  const std::size_t count = points.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (twice_area(points[(i + count - 1) % count], points[i], points[(i + 1) % count]) <= 0) {
      reflex.push_back(i);
    }
  }
  return reflex;
}

class EarClipper {
 public:
  explicit EarClipper(std::vector<Point2> points)
      : points_(std::move(points)), reflex_corners_(points_, reflex_corners_of(points_)) {
    const std::size_t count = points_.size();
    for (std::size_t i = 0; i < count; ++i) {
      links_.push_back({(i + count - 1) % count, (i + 1) % count});
    }
  }

  Triangles clip_all() {
    // A polygon that crosses itself may have no ear, and then loses a corner anyway. Looking all
    // round it each time would take quadratic time.
    constexpr int kMostRounds = 32;
    for (int round = 0; !is_done(); ++round) {
      if (round < kMostRounds) {
        queue_all();
        clip_ears();
      }
      if (!is_done()) {
        clip(remaining_);
        clip_ears();
      }
    }
    return std::move(triangles_);
  }

 private:
  struct Link {
    std::size_t before;
    std::size_t after;
    int times_queued = 0;
  };

  bool is_done() const { return triangles_.size() + 2 >= points_.size(); }

  void queue(std::size_t corner) {
    ++links_[corner].times_queued;
    waiting_.push_back(corner);
  }

  void queue_all() {
    std::size_t corner = remaining_;
    do {
      queue(corner);
      corner = links_[corner].after;
    } while (corner != remaining_);
  }

  /// A corner waits for its latest turn, so the outline thins out evenly, with no fans of slivers.
  void clip_ears() {
    while (!waiting_.empty() && !is_done()) {
      const std::size_t corner = waiting_.front();
      waiting_.pop_front();
      if (--links_[corner].times_queued == 0 && is_ear(corner)) {
        clip(corner);
      }
    }
  }

  bool is_ear(std::size_t corner) const {
    const Point2 a = points_[links_[corner].before];
    const Point2 b = points_[corner];
    const Point2 c = points_[links_[corner].after];
    const double area = twice_area(a, b, c);
    if (area == 0) {
      // A spike or a repeated corner covers nothing. One on a straight edge may be a neighbour's.
      return (a.x - b.x) * (c.x - b.x) + (a.y - b.y) * (c.y - b.y) >= 0;
    }
    return area > 0 && !reflex_corners_.has_point_in({a, b, c});
  }

  /// Clipping a corner changes only whether its two neighbours are ears.
  void clip(std::size_t corner) {
    const Link link = links_[corner];
    triangles_.push_back({link.before, corner, link.after});
    links_[link.before].after = link.after;
    links_[link.after].before = link.before;
    reflex_corners_.remove(corner);
    remaining_ = link.after;
    queue(link.before);
    queue(link.after);
  }

  std::vector<Point2> points_;
  PointTree reflex_corners_;
  std::vector<Link> links_;
  std::deque<std::size_t> waiting_;
  std::size_t remaining_ = 0;  ///< This is any corner that is not clipped yet.
  Triangles triangles_;
};

}  // namespace

Triangles triangulate(std::span<const Point> corners) {
  const Vector normal = area_normal(corners);
  if (normal != Vector{} && is_finite(normal) && !is_convex(corners, normal)) {
    return EarClipper(flattened(corners, normal)).clip_all();
  }
  Triangles fan;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    fan.push_back({0, i - 1, i});
  }
  return fan;
}

}  // namespace nr
