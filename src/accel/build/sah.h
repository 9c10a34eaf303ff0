// Splitting a run of boxes in two by the surface area heuristic, in bins (Wald 2007).
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

namespace nr {

/// x, y, z and a spare lane, in one register of any machine.
using Float4 = float __attribute__((vector_size(16)));

/// It starts with no value, so that a large array is first touched by the threads that fill it.
struct FloatBox {
  static constexpr float kHuge = std::numeric_limits<float>::infinity();

  Float4 min;
  Float4 max;

  static FloatBox empty() { return {Float4{} + kHuge, Float4{} - kHuge}; }
  void include(const FloatBox& other) {
    min = min < other.min ? min : other.min;
    max = max > other.max ? max : other.max;
  }
  Float4 twice_center() const { return min + max; }
  float half_area() const {
    const Float4 size = max - min;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
  }

  // A primitive's box carries its index in the spare lanes, 16 bits in each.
  void set_index(std::uint32_t index) {
    min[3] = static_cast<float>(index >> 16U);
    max[3] = static_cast<float>(index & 0xFFFFU);
  }
  std::uint32_t index() const {
    return static_cast<std::uint32_t>(min[3]) << 16U | static_cast<std::uint32_t>(max[3]);
  }
};

struct Cluster {
  std::span<FloatBox> boxes;
  FloatBox around = FloatBox::empty();
  FloatBox around_centers = FloatBox::empty();  ///< This bounds twice each box's center.
};

Cluster cluster_of(std::span<FloatBox> boxes);

/// Both reorder the cluster's boxes, of which there are at least two, and leave neither half empty.
/// A leaf costs the same however full it is, up to `leaf_size`, which is a power of two.
std::array<Cluster, 2> split_by_area(const Cluster& cluster, std::size_t leaf_size);
std::array<Cluster, 2> split_in_half(const Cluster& cluster);

}  // namespace nr
