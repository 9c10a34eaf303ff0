// Rays in bundles of 64, stored by coordinate so that SIMD code can load several at once.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "math/ray.h"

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

/// A Point, a Vector, a Normal or a Color for each lane.
template <class Three>
struct TripleLanes {
  std::array<PerLane<double>, 3> parts{};

  Three operator[](std::size_t lane) const {
    return {parts[0][lane], parts[1][lane], parts[2][lane]};
  }

  void set(std::size_t lane, const Three& value) {
    const auto& [first, second, third] = value;
    parts[0][lane] = first;
    parts[1][lane] = second;
    parts[2][lane] = third;
  }
};

struct RayLanes {
  TripleLanes<Point> origin;
  TripleLanes<Vector> direction;

  Ray operator[](std::size_t lane) const { return {origin[lane], direction[lane]}; }

  void set(std::size_t lane, const Ray& ray) {
    origin.set(lane, ray.origin);
    direction.set(lane, ray.direction);
  }
};

/// Rays in the world's frame, with unit directions. A hit counts from t_min to t_max.
struct RayPacket {
  RayLanes rays;
  PerLane<double> t_min{};
  PerLane<double> t_max{};
  LaneMask active = 0;

  void set(std::size_t lane, const Ray& ray, double from, double to) {
    rays.set(lane, ray);
    t_min[lane] = from;
    t_max[lane] = to;
  }

  /// Also makes the lane active.
  void add(std::size_t lane, const Ray& ray, double from = 0, double to = kInfinity) {
    set(lane, ray, from, to);
    active |= lane_bit(lane);
  }
};

}  // namespace nr
