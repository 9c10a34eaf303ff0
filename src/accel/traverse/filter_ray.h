// A ray in floats, in a BVH's frame.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "accel/bvh.h"
#include "accel/packet.h"

namespace nr {

/// Nothing is lost by clamping u to the frame's `coordinate_size`. NaN becomes the least.
[[gnu::always_inline]] inline float narrowed(double u, double coordinate_size) {
  const double raised = u > -coordinate_size ? u : -coordinate_size;
  return static_cast<float>(raised < coordinate_size ? raised : coordinate_size);
}

/// Less than any u.
constexpr float kBeforeAll = -128;

/// A distance with a child's slot in its last bits. Then no two are equal, and the least of them
/// names its child.
inline float with_slot(float u, std::size_t slot) {
  return std::bit_cast<float>(
      static_cast<std::uint32_t>(std::bit_cast<std::uint32_t>(u) / kBvhWidth * kBvhWidth + slot));
}

// A slot changes a distance by less than this share of it, and this much.
constexpr float kSlotShare = 0x1p-19F;
constexpr float kSlotFloor = 0x1p-100F;
/// Stands for a direction's zero.
constexpr float kLeastStep = 0x1p-60F;
/// A ray whose slid origin is this far from the anchor misses the tree.
constexpr float kFarAside = 32;

/// The end of a ray, moved on by more than a slot can add to a distance.
[[gnu::always_inline]] inline float far_end(double u, double coordinate_size) {
  const float near_enough = narrowed(u, coordinate_size);
  return near_enough + kSlotShare * std::abs(near_enough) + kSlotFloor;
}

/// Its origin is slid along the ray to a point near the tree's anchor. Its rounding errors are then
/// in proportion to the coordinates of the boxes that it intersects, however far off it began.
struct FilterRay {
  std::array<float, 3> origin;
  std::array<float, 3> direction;
  std::array<float, 3> inverse;  ///< This is 1 / direction, but always finite.
  std::array<float, 3> shift;    ///< It crosses the plane at p when u = p * inverse - shift.
  float near;                    ///< These two are in its own parameter, u.
  float far;
  double rate;  ///< u = t * rate - start.
  double start;

  [[gnu::always_inline]] void end_at(double t, double coordinate_size) {
    far = far_end(t * rate - start, coordinate_size);
  }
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
    filter.inverse[axis] = 1 / std::copysign(std::max(std::abs(filter.direction[axis]), kLeastStep),
                                             filter.direction[axis]);
    filter.shift[axis] = filter.origin[axis] * filter.inverse[axis];
    distance += std::abs(filter.origin[axis]);
  }
  const float near = narrowed(t_min * filter.rate - filter.start, frame.farthest);
  filter.end_at(t_max, frame.farthest);
  filter.near = distance < kFarAside ? near : -kBeforeAll;  // NaN misses too.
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

[[gnu::always_inline]] inline std::uint32_t fastest_axis(const std::array<float, 3>& direction) {
  const float x = std::abs(direction[0]);
  const float y = std::abs(direction[1]);
  const auto is_z = static_cast<std::uint32_t>(std::abs(direction[2]) >= std::max(x, y));
  return 2 * is_z + (1 - is_z) * static_cast<std::uint32_t>(y > x);
}

/// The axis after each, and after that.
constexpr std::array<std::uint8_t, 5> kAxisCycle{0, 1, 2, 0, 1};

[[gnu::always_inline]] inline ShearedRay sheared(const FilterRay& ray) {
  const std::uint32_t z = fastest_axis(ray.direction);
  const std::size_t x = kAxisCycle[z + 1];
  const std::size_t y = kAxisCycle[z + 2];
  const float shear_x = ray.direction[x] * ray.inverse[z];
  const float shear_y = ray.direction[y] * ray.inverse[z];
  return {ray.origin[x] - shear_x * ray.origin[z], ray.origin[y] - shear_y * ray.origin[z], shear_x,
          shear_y, z};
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
  [[gnu::always_inline]] void end_at(std::size_t lane, double t, double coordinate_size) {
    far[lane] = far_end(t * rate[lane] - start[lane], coordinate_size);
  }
};

struct ShearedLanes {
  PerLane<float> base_x;
  PerLane<float> base_y;
  PerLane<float> shear_x;
  PerLane<float> shear_y;
  std::uint32_t z_axis;

  ShearedRay operator[](std::size_t lane) const {
    return {base_x[lane], base_y[lane], shear_x[lane], shear_y[lane], z_axis};
  }
};

/// For each axis, which of a node's planes a ray intersects first. The other is that index ^ 1.
using NearPlanes = std::array<std::uint32_t, 3>;

inline NearPlanes near_planes_of(const std::array<float, 3>& inverse) {
  const auto backward = [&](std::size_t axis) {
    return std::bit_cast<std::uint32_t>(inverse[axis]) >> 31U;
  };
  return {backward(0), 2 + backward(1), 4 + backward(2)};
}

}  // namespace nr
