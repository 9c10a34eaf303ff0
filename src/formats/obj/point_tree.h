// Sorts points in a plane, so that it is quick to tell whether a triangle holds any.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace nr {

struct Point2 {
  double x = 0;
  double y = 0;

  bool operator==(const Point2&) const = default;
};

/// The area is positive when the three points turn anticlockwise.
inline double twice_area(Point2 a, Point2 b, Point2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// This k-d tree aligns each box with its points, so a sliver beside a slanted row misses it.
class PointTree {
 public:
  /// Holds those of `points` that `members` lists. `points` must outlive it.
  PointTree(std::span<const Point2> points, std::vector<std::size_t> members);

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

    Point2 local(Point2 point) const;
    bool misses(const std::array<Point2, 3>& triangle) const;
  };

  // A subtree is a range of `members_`. Its middle member is its root, and has its box.
  void build(std::size_t begin, std::size_t end);
  bool has_point_in(const std::array<Point2, 3>& triangle, std::size_t begin,
                    std::size_t end) const;

  std::span<const Point2> points_;
  std::vector<std::size_t> members_;
  std::vector<Box> boxes_;
  std::vector<bool> is_removed_;
};

}  // namespace nr
