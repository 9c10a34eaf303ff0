// A ray in floats, in a BVH's frame.
#pragma once

#include "trace/bvh.h"
#include "trace/packet.h"

namespace nr {

/// Its origin is slid along the ray to a point near the tree's anchor. Its rounding errors are then
/// in proportion to the coordinates of the boxes that it meets, however far off it began.
struct FilterRay {
  std::array<float, 3> origin;
  std::array<float, 3> direction;
  std::array<float, 3> inverse;  ///< Of the direction; finite even where that is zero.
  float near;                    ///< These two are in its own parameter, u.
  float far;
  double rate;  ///< u = t * rate - start.
  double start;

  /// The axis that it goes fastest along.
  std::size_t depth_axis() const {
    const std::size_t wider = std::abs(direction[0]) > std::abs(direction[1]) ? 0 : 1;
    return std::abs(direction[wider]) > std::abs(direction[2]) ? wider : 2;
  }

  float u_of(double t) const { return narrowed(t * rate - start); }

  /// All boxes lie within a few units, so nothing is lost by clamping.
  static float narrowed(double u) { return static_cast<float>(std::min(std::max(u, -64.0), 64.0)); }
};

/// `near` > `far` if the ray misses the `planes` around the whole tree. It has no branches, for the
/// reason that crossing.h gives.
[[gnu::always_inline]] inline FilterRay filter_ray(const BvhFrame& frame,
                                                   const std::array<float, 6>& planes,
                                                   const Ray& ray, double t_min, double t_max) {
  const Vector d = ray.direction;
  const double speed = std::abs(d.x) + std::abs(d.y) + std::abs(d.z);
  const Vector direction = (1 / speed) * d;
  const Vector far_origin = frame.of(ray.origin);
  const Vector signs{std::copysign(1.0, d.x), std::copysign(1.0, d.y), std::copysign(1.0, d.z)};

  FilterRay filter{};
  filter.rate = frame.scale * speed;
  filter.start = -dot(signs, far_origin);
  const Vector origin = far_origin + filter.start * direction;
  filter.near = filter.u_of(t_min);
  filter.far = filter.u_of(t_max);

  float near = filter.near;
  float far = filter.far;
#pragma GCC unroll 3
  for (std::size_t axis = 0; axis < 3; ++axis) {
    filter.origin[axis] = FilterRay::narrowed(origin[axis]);
    filter.direction[axis] = static_cast<float>(direction[axis]);
    filter.inverse[axis] = 1 / std::copysign(std::max(std::abs(filter.direction[axis]), 0x1p-60F),
                                             filter.direction[axis]);
    const float at_min = (planes[2 * axis] - filter.origin[axis]) * filter.inverse[axis];
    const float at_max = (planes[2 * axis + 1] - filter.origin[axis]) * filter.inverse[axis];
    near = std::max(near, std::min(at_min, at_max));
    far = std::min(far, std::max(at_min, at_max));
  }
  const bool is_sound =
      std::abs(origin.x) + std::abs(origin.y) + std::abs(origin.z) < 32;  // Not NaN.
  filter.near = (is_sound & (near <= far)) ? filter.near : 128;
  return filter;
}

/// The same for a packet.
struct FilterLanes {
  std::array<PerLane<float>, 3> origin;
  std::array<PerLane<float>, 3> direction;
  std::array<PerLane<float>, 3> inverse;
  PerLane<float> near;
  PerLane<float> far;
  PerLane<double> rate;
  PerLane<double> start;

  FilterRay operator[](std::size_t lane) const {
    return {{origin[0][lane], origin[1][lane], origin[2][lane]},
            {direction[0][lane], direction[1][lane], direction[2][lane]},
            {inverse[0][lane], inverse[1][lane], inverse[2][lane]},
            near[lane],
            far[lane],
            rate[lane],
            start[lane]};
  }

  [[gnu::always_inline]] void set(std::size_t lane, const FilterRay& ray) {
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < 3; ++axis) {
      origin[axis][lane] = ray.origin[axis];
      direction[axis][lane] = ray.direction[axis];
      inverse[axis][lane] = ray.inverse[axis];
    }
    near[lane] = ray.near;
    far[lane] = ray.far;
    rate[lane] = ray.rate;
    start[lane] = ray.start;
  }

  void set_far(std::size_t lane, double t) {
    far[lane] = FilterRay::narrowed(t * rate[lane] - start[lane]);
  }
};

/// For each axis, which of a node's planes a ray meets first. The other is that index ^ 1.
using NearPlanes = std::array<std::size_t, 3>;

inline NearPlanes near_planes_of(const std::array<float, 3>& inverse) {
  return {inverse[0] < 0 ? 1U : 0U, inverse[1] < 0 ? 3U : 2U, inverse[2] < 0 ? 5U : 4U};
}

}  // namespace nr
