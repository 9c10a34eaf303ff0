// Triangulates by ear clipping (Meisters 1975), in the polygon's mean plane.

#include "formats/obj/polygon.h"

#include <algorithm>
#include <deque>

#include "formats/obj/point_tree.h"

namespace nr {
namespace {

using Triangles = std::vector<std::array<std::size_t, 3>>;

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
