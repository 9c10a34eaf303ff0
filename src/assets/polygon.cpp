// Ear clipping (Meisters 1975), in the polygon's mean plane.

#include "assets/polygon.h"

#include <algorithm>
#include <numeric>

namespace nr {
namespace {

class Outline {
 public:
  explicit Outline(std::span<const Point> corners) : corners_(corners), left_(corners.size()) {
    std::iota(left_.begin(), left_.end(), 0);
    for (std::size_t i = 2; i < corners.size(); ++i) {
      normal_ = normal_ + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    for (const std::size_t i : left_) {
      if (turn(triangle_at(i)) <= 0) {
        dents_.push_back(i);
      }
    }
  }

  std::size_t size() const { return left_.size(); }

  /// Cuts off the first ear from `position` on. A polygon that crosses itself may have none, and
  /// then loses that corner anyway.
  std::array<std::size_t, 3> clip(std::size_t& position) {
    for (std::size_t tried = 0; tried < size() && !is_ear(triangle_at(position)); ++tried) {
      position = (position + 1) % size();
    }
    const auto ear = triangle_at(position);
    left_.erase(left_.begin() + static_cast<std::ptrdiff_t>(position));
    std::erase(dents_, ear[1]);
    position %= size();
    return ear;
  }

 private:
  std::array<std::size_t, 3> triangle_at(std::size_t position) const {
    return {left_[(position + size() - 1) % size()], left_[position],
            left_[(position + 1) % size()]};
  }

  /// Positive when the three corners turn the way that the polygon does.
  double turn(std::array<std::size_t, 3> at) const {
    return dot(normal_,
               cross(corners_[at[1]] - corners_[at[0]], corners_[at[2]] - corners_[at[0]]));
  }

  bool is_ear(std::array<std::size_t, 3> ear) const {
    // Only a corner that bends inward can lie inside an ear.
    const auto intrudes = [&](std::size_t dent) {
      const auto is_at = [&](std::size_t i) { return corners_[i] == corners_[dent]; };
      return std::none_of(ear.begin(), ear.end(), is_at) && turn({ear[0], ear[1], dent}) >= 0 &&
             turn({ear[1], ear[2], dent}) >= 0 && turn({ear[2], ear[0], dent}) >= 0;
    };
    return normal_ == Vector{} ||
           (turn(ear) > 0 && std::none_of(dents_.begin(), dents_.end(), intrudes));
  }

  std::span<const Point> corners_;
  std::vector<std::size_t> left_;
  std::vector<std::size_t> dents_;
  Vector normal_;
};

}  // namespace

std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Point> corners) {
  std::vector<std::array<std::size_t, 3>> triangles;
  Outline outline(corners);
  // Starting at the second corner makes a convex polygon a fan around its first.
  for (std::size_t position = 1; outline.size() >= 3;) {
    triangles.push_back(outline.clip(position));
  }
  return triangles;
}

}  // namespace nr
