// Rays in bundles of 64, stored by coordinate so that SIMD code can load several at once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "math/ray.h"

// Tells the compiler that a loop's rounds touch different memory, so that it may run them at once.
#ifdef __clang__
#define NESTRAY_INDEPENDENT_LANES _Pragma("clang loop vectorize(assume_safety)")
#else
#define NESTRAY_INDEPENDENT_LANES _Pragma("GCC ivdep")
#endif
// Marks the lambda that is such a loop's body.
#define NESTRAY_LANE_CODE __attribute__((always_inline))

namespace nr {

constexpr std::size_t kLanes = 64;

/// Bit i stands for lane i.
using LaneMask = std::uint64_t;

template <class T>
struct alignas(64) PerLane : std::array<T, kLanes> {};

constexpr LaneMask lane_bit(std::size_t lane) {
  return LaneMask{1} << lane;
}

/// The positions of a mask's set bits, lowest first, for a range-based loop.
class SetBits {
 public:
  explicit SetBits(std::uint64_t mask) : mask_(mask) {}

  SetBits begin() const { return *this; }
  static SetBits end() { return SetBits(0); }
  std::size_t operator*() const { return static_cast<std::size_t>(std::countr_zero(mask_)); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator==(const SetBits&) const = default;

 private:
  std::uint64_t mask_;
};

struct RayLanes {
  std::array<PerLane<double>, 3> origin{};
  std::array<PerLane<double>, 3> direction{};

  Ray operator[](std::size_t lane) const {
    return {{origin[0][lane], origin[1][lane], origin[2][lane]},
            {direction[0][lane], direction[1][lane], direction[2][lane]}};
  }

  void set(std::size_t lane, const Ray& ray) {
    origin[0][lane] = ray.origin.x;
    origin[1][lane] = ray.origin.y;
    origin[2][lane] = ray.origin.z;
    direction[0][lane] = ray.direction.x;
    direction[1][lane] = ray.direction.y;
    direction[2][lane] = ray.direction.z;
  }
};

/// Rays in the world's frame, with unit directions. A hit counts from t_min to t_max.
struct RayPacket {
  RayLanes rays;
  PerLane<double> t_min{};
  PerLane<double> t_max{};
  LaneMask active = 0;

  void add(std::size_t lane, const Ray& ray, double from = 0, double to = kInfinity) {
    rays.set(lane, ray);
    t_min[lane] = from;
    t_max[lane] = to;
    active |= lane_bit(lane);
  }
};

}  // namespace nr
