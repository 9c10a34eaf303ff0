// A ray in floats, in a BVH's frame. Nothing here has branches, for the reason that lane_loops.h
// gives.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "trace/bvh.h"
#include "trace/packet.h"

namespace nr {

/// -64 and 64. Were they known here, the compiler would clamp with branches.
extern const std::array<double, 2> kFilterRange;

/// All boxes lie within a few units, so nothing is lost by clamping. NaN becomes the least.
[[gnu::always_inline]] inline float narrowed(double u) {
  const double low = kFilterRange[0];
  const double high = kFilterRange[1];
  const double raised = u > low ? u : low;
  return static_cast<float>(raised < high ? raised : high);
}

/// Less than any u.
constexpr float kBeforeAll = -128;

/// A distance with a child's slot in its last bits. Then no two are equal, and the least of them
/// names its child.
inline float with_slot(float u, std::size_t slot) {
  return std::bit_cast<float>(
      static_cast<std::uint32_t>(std::bit_cast<std::uint32_t>(u) / kBvhWidth * kBvhWidth + slot));
}

/// The end of a ray, moved on by more than a slot can add to a distance.
[[gnu::always_inline]] inline float far_end(double u) {
  const float near_enough = narrowed(u);
  return near_enough + 0x1p-19F * std::abs(near_enough) + 0x1p-100F;
}

/// Its origin is slid along the ray to a point near the tree's anchor. Its rounding errors are then
/// in proportion to the coordinates of the boxes that it meets, however far off it began.
struct FilterRay {
  std::array<float, 3> origin;
  std::array<float, 3> direction;
  std::array<float, 3> inverse;  ///< Of the direction; finite even where that is zero.
  std::array<float, 3> shift;    ///< It crosses the plane at p when u = p * inverse - shift.
  float near;                    ///< These two are in its own parameter, u.
  float far;
  double rate;  ///< u = t * rate - start.
  double start;

  void end_at(double t) { far = far_end(t * rate - start); }
};

[[gnu::always_inline]] inline FilterRay filter_ray(const BvhFrame& frame, const Ray& ray,
                                                   double t_min, double t_max) {
  const Vector d = ray.direction;
  const double speed = std::abs(d.x) + std::abs(d.y) + std::abs(d.z);
  const Vector direction = (1 / speed) * d;
  const Vector far_origin = frame.of(ray.origin);
  const Vector signs{std::copysign(1.0, d.x), std::copysign(1.0, d.y), std::copysign(1.0, d.z)};
  FilterRay filter{};
  filter.rate = frame.scale * speed;
  filter.start = -dot(signs, far_origin);
  const Vector origin = far_origin + filter.start * direction;
  float distance = 0;
#pragma GCC unroll 3
  for (std::size_t axis = 0; axis < 3; ++axis) {
    filter.origin[axis] = static_cast<float>(origin[axis]);
    filter.direction[axis] = static_cast<float>(direction[axis]);
    filter.inverse[axis] = 1 / std::copysign(std::max(std::abs(filter.direction[axis]), 0x1p-60F),
                                             filter.direction[axis]);
    filter.shift[axis] = filter.origin[axis] * filter.inverse[axis];
    distance += std::abs(filter.origin[axis]);
  }
  const float near = narrowed(t_min * filter.rate - filter.start);
  filter.end_at(t_max);
  filter.near = distance < 32 ? near : 128;  // Otherwise it passes far from the tree, or is NaN.
  return filter;
}

/// The same ray as a line: x = base_x + shear_x z, and the same for y. z is the axis that it goes
/// fastest along, and x and y are the two after it.
struct ShearedRay {
  float base_x;
  float base_y;
  float shear_x;
  float shear_y;
  std::uint32_t z_axis;
};

[[gnu::always_inline]] inline ShearedRay sheared(const FilterRay& ray) {
  const std::array<float, 3>& d = ray.direction;
  const bool is_x_wider = std::abs(d[0]) > std::abs(d[1]);
  const bool is_z = std::max(std::abs(d[0]), std::abs(d[1])) <= std::abs(d[2]);
  const auto after_depth = [&](const std::array<float, 3>& values, std::size_t steps)
      __attribute__((always_inline)) {
    const float if_x = values[steps % 3];
    const float if_y = values[(steps + 1) % 3];
    const float if_z = values[(steps + 2) % 3];
    const float otherwise = is_x_wider ? if_x : if_y;
    return is_z ? if_z : otherwise;
  };
  const float shear_x = after_depth(d, 1) * after_depth(ray.inverse, 0);
  const float shear_y = after_depth(d, 2) * after_depth(ray.inverse, 0);
  const float depth = after_depth(ray.origin, 0);
  const std::uint32_t wider = is_x_wider ? 0 : 1;
  return {after_depth(ray.origin, 1) - shear_x * depth,
          after_depth(ray.origin, 2) - shear_y * depth, shear_x, shear_y, is_z ? 2 : wider};
}

/// The same two for a packet.
struct FilterLanes {
  std::array<PerLane<float>, 3> origin;
  std::array<PerLane<float>, 3> direction;
  std::array<PerLane<float>, 3> inverse;
  std::array<PerLane<float>, 3> shift;
  PerLane<float> near;
  PerLane<float> far;
  PerLane<double> rate;
  PerLane<double> start;

  [[gnu::always_inline]] FilterRay operator[](std::size_t lane) const {
    const auto three = [lane](const std::array<PerLane<float>, 3>& values)
        __attribute__((always_inline)) {
      return std::array{values[0][lane], values[1][lane], values[2][lane]};
    };
    return {three(origin), three(direction), three(inverse), three(shift),
            near[lane],    far[lane],        rate[lane],     start[lane]};
  }
  [[gnu::always_inline]] void set(std::size_t lane, const FilterRay& ray) {
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < 3; ++axis) {
      origin[axis][lane] = ray.origin[axis];
      direction[axis][lane] = ray.direction[axis];
      inverse[axis][lane] = ray.inverse[axis];
      shift[axis][lane] = ray.shift[axis];
    }
    near[lane] = ray.near;
    far[lane] = ray.far;
    rate[lane] = ray.rate;
    start[lane] = ray.start;
  }
  void set_far(std::size_t lane, double t) {
    far[lane] = far_end(t * rate[lane] - start[lane]);
  }
};

struct ShearedLanes {
  PerLane<float> base_x;
  PerLane<float> base_y;
  PerLane<float> shear_x;
  PerLane<float> shear_y;
  PerLane<std::uint32_t> z_axis;

  ShearedRay operator[](std::size_t lane) const {
    return {base_x[lane], base_y[lane], shear_x[lane], shear_y[lane], z_axis[lane]};
  }
  [[gnu::always_inline]] void set(std::size_t lane, const ShearedRay& ray) {
    base_x[lane] = ray.base_x;
    base_y[lane] = ray.base_y;
    shear_x[lane] = ray.shear_x;
    shear_y[lane] = ray.shear_y;
    z_axis[lane] = ray.z_axis;
  }
};

/// For each axis, which of a node's planes a ray meets first. The other is that index ^ 1.
using NearPlanes = std::array<std::uint32_t, 3>;

inline NearPlanes near_planes_of(const std::array<float, 3>& inverse) {
  const auto backward = [&](std::size_t axis) {
    return std::bit_cast<std::uint32_t>(inverse[axis]) >> 31U;
  };
  return {backward(0), 2 + backward(1), 4 + backward(2)};
}

}  // namespace nr
