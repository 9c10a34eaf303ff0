// Where one ray crosses the surface of one closed shape, in that shape's frame.
#pragma once

#include <vector>

#include "accel/aggregate.h"
#include "accel/traverse/filter_ray.h"

namespace nr {

/// A ray in some frame, and how much rounding it has met on the way there.
struct RoundedRay {
  Ray ray;
  /// The numbers that went into a point of it are as large as `size + |t| * frames` steps along it.
  double size = 0;
  double frames = 1;

  static RoundedRay of(const Ray& ray) {
    return {ray, magnitude(ray.origin) / magnitude(ray.direction)};
  }
  RoundedRay moved_by(const Affine& m) const {
    const Ray local = m * ray;
    return {
        local,
        size + (magnitude(local.origin) + magnitude(m.translation)) / magnitude(local.direction),
        frames + 1};
  }
};

struct Crossing {
  double t = 0;
  double error = 0;  ///< Rounding has moved `t` by less than this.
  std::uint32_t part = 0;
};

/// Replaces the list by the ray's crossings of a primitive that is a shape or a mesh. They are in
/// order, and each goes the other way than the one before. It may leave out those before `from`.
/// Returns whether the ray is inside before the first.
bool find_crossings(const Primitive& primitive, const RoundedRay& in_aggregate, double from,
                    std::vector<Crossing>& crossings);

/// Calls `visit(ref, near, far)` for each child whose box the ray passes, in the ray's own u.
template <class Visit>
void for_children_entered(const BvhNode& node, const FilterRay& ray, Visit visit) {
  const NearPlanes planes = near_planes_of(ray.inverse);
  std::array<float, kBvhWidth> near;
  std::array<float, kBvhWidth> far;
  near.fill(ray.near);
  far.fill(ray.far);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto& first = node.planes[planes[axis]];
    const auto& last = node.planes[planes[axis] ^ 1U];
    for (std::size_t i = 0; i < kBvhWidth; ++i) {
      near[i] = std::max(near[i], first[i] * ray.inverse[axis] - ray.shift[axis]);
      far[i] = std::min(far[i], last[i] * ray.inverse[axis] - ray.shift[axis]);
    }
  }
  for (std::size_t i = 0; i < kBvhWidth; ++i) {
    if (near[i] <= far[i]) {
      visit(node.children[i], near[i], far[i]);
    }
  }
}

}  // namespace nr
