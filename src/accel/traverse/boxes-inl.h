// SIMD tests of rays against boxes. Highway compiles this file once for each target.
#if defined(NESTRAY_ACCEL_BOXES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef NESTRAY_ACCEL_BOXES_INL_H
#undef NESTRAY_ACCEL_BOXES_INL_H
#else
#define NESTRAY_ACCEL_BOXES_INL_H
#endif

#include <hwy/highway.h>

#include "accel/lane_loops.h"
#include "accel/traverse/workspace.h"

HWY_BEFORE_NAMESPACE();
namespace nr::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Across a node's children or a block's triangles, and across a packet's lanes.
using AcrossNode = hn::CappedTag<float, kBvhWidth>;
using AcrossLanes = hn::CappedTag<float, 16>;
using AcrossDoubles = hn::CappedTag<double, 8>;

/// Loops over a packet take this many lanes at a time, and skip those that are all idle.
constexpr std::size_t kRun = HWY_MAX(8, hn::MaxLanes(AcrossLanes()));

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  std::uint64_t bits = 0;
  for (std::size_t i = 0; 8 * i < hn::MaxLanes(tag); ++i) {
    bits |= std::uint64_t{bytes[i]} << 8 * i;
  }
  return bits;
}

/// The lanes of the run of `count` that starts at `first`.
constexpr LaneMask run_at(std::size_t first, std::size_t count) {
  return ((LaneMask{1} << count) - 1) << first;
}

/// One ray against a node's boxes (Kay and Kajiya 1986). Returns a bit for each that it enters.
/// Those that it misses get an infinite distance, and the others one `with_slot`.
HWY_INLINE std::uint64_t children_entered(const BvhNode& node, const FilterRay& ray,
                                          const NearPlanes& near_planes,
                                          ChildDistances& distances) {
  const AcrossNode d;
  std::uint64_t entered = 0;
  for (std::size_t i = 0; i < kBvhWidth; i += hn::Lanes(d)) {
    auto near = hn::Set(d, ray.near);
    auto far = hn::Set(d, ray.far);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto inverse = hn::Set(d, ray.inverse[axis]);
      const auto shift = hn::Set(d, ray.shift[axis]);
      near = hn::Max(near,
                     hn::MulSub(hn::Load(d, &node.planes[near_planes[axis]][i]), inverse, shift));
      far = hn::Min(
          far, hn::MulSub(hn::Load(d, &node.planes[near_planes[axis] ^ 1U][i]), inverse, shift));
    }
    const hn::RebindToUnsigned<AcrossNode> bits;
    const auto key = hn::Or(hn::AndNot(hn::Set(bits, kBvhWidth - 1), hn::BitCast(bits, near)),
                            hn::Iota(bits, static_cast<std::uint32_t>(i)));
    hn::StoreU(hn::IfThenElse(near <= far, hn::BitCast(d, key), hn::Set(d, INFINITY)), d,
               &distances[i]);
    entered |= bits_of(d, near <= far) << i;
  }
  return entered;
}

/// Returns a bit for each box that some ray in a packet's ranges might enter.
HWY_INLINE std::uint64_t children_entered(const BvhNode& node, const RayRanges& rays,
                                          ChildDistances& distances) {
  const AcrossNode d;
  std::uint64_t entered = 0;
  for (std::size_t i = 0; i < kBvhWidth; i += hn::Lanes(d)) {
    auto near = hn::Set(d, rays.near);
    auto far = hn::Set(d, rays.far);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto least = hn::Set(d, rays.least_inverse[axis]);
      const auto most = hn::Set(d, rays.most_inverse[axis]);
      const auto to_near = hn::Load(d, &node.planes[rays.near_planes[axis]][i]) -
                           hn::Set(d, rays.origin_for_near[axis]);
      const auto to_far = hn::Load(d, &node.planes[rays.near_planes[axis] ^ 1U][i]) -
                          hn::Set(d, rays.origin_for_far[axis]);
      near = hn::Max(near, hn::Min(to_near * least, to_near * most));
      far = hn::Min(far, hn::Max(to_far * least, to_far * most));
    }
    hn::StoreU(near, d, &distances[i]);
    entered |= bits_of(d, near <= far) << i;
  }
  return entered;
}

/// Those of `lanes` that enter one of a node's boxes, at `distances`. If they `kAreScattered`, each
/// finds out which of the `near_planes` are really its far ones.
template <bool kAreScattered>
HWY_INLINE LaneMask lanes_entering(const BvhNode& node, std::size_t slot, const FilterLanes& rays,
                                   const NearPlanes& near_planes, LaneMask lanes,
                                   PerLane<float>& distances) {
  const AcrossLanes d;
  std::array<hn::Vec<AcrossLanes>, 3> near_plane{};
  std::array<hn::Vec<AcrossLanes>, 3> far_plane{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    near_plane[axis] = hn::Set(d, node.planes[near_planes[axis]][slot]);
    far_plane[axis] = hn::Set(d, node.planes[near_planes[axis] ^ 1U][slot]);
  }
  LaneMask entering = 0;
  for (LaneMask left = lanes; left != 0;) {
    const std::size_t i = *SetBits(left) / hn::Lanes(d) * hn::Lanes(d);
    left &= ~run_at(i, hn::Lanes(d));
    auto near = hn::Load(d, &rays.near[i]);
    auto far = hn::Load(d, &rays.far[i]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto inverse = hn::Load(d, &rays.inverse[axis][i]);
      const auto shift = hn::Load(d, &rays.shift[axis][i]);
      const auto first = hn::MulSub(near_plane[axis], inverse, shift);
      const auto second = hn::MulSub(far_plane[axis], inverse, shift);
      near = hn::Max(near, kAreScattered ? hn::Min(first, second) : first);
      far = hn::Min(far, kAreScattered ? hn::Max(first, second) : second);
    }
    hn::Store(near, d, &distances[i]);
    entering |= bits_of(d, near <= far) << i;
  }
  return entering & lanes;
}

HWY_INLINE LaneMask lanes_not_above(const PerLane<float>& values, const PerLane<float>& limits) {
  const AcrossLanes d;
  LaneMask lanes = 0;
  for (std::size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
    lanes |= bits_of(d, hn::Load(d, &values[i]) <= hn::Load(d, &limits[i])) << i;
  }
  return lanes;
}

/// Those of `lanes` that go the same way along every axis as the first of them.
HWY_INLINE LaneMask lanes_alike(const FilterLanes& rays, LaneMask lanes) {
  static constexpr PerLane<float> kZeros{};
  const LaneMask first = lanes & -lanes;
  for (const PerLane<float>& inverse : rays.inverse) {
    const LaneMask backward = lanes_not_above(inverse, kZeros);
    lanes &= (backward & first) != 0 ? backward : ~backward;
  }
  return lanes;
}

/// Whether few of `lanes` go within about ten degrees of the way that the first of them does.
HWY_INLINE bool are_scattered(const FilterLanes& rays, LaneMask lanes) {
  constexpr float kNarrow = 0.125F;
  constexpr int kFewBeside = 16;
  const AcrossLanes d;
  const std::size_t first = *SetBits(lanes);
  LaneMask beside = 0;
  for (std::size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
    auto gap = hn::Zero(d);
    for (const PerLane<float>& direction : rays.direction) {
      gap = hn::Max(gap, hn::Abs(hn::Load(d, &direction[i]) - hn::Set(d, direction[first])));
    }
    beside |= bits_of(d, gap < hn::Set(d, kNarrow)) << i;
  }
  return std::popcount(beside & lanes) <= kFewBeside;
}

struct Range {
  float least;
  float most;
};

HWY_INLINE Range range_of(const PerLane<float>& values, LaneMask lanes) {
  const AcrossLanes d;
  const auto any = hn::Set(d, values[*SetBits(lanes)]);
  auto least = any;
  auto most = any;
  for (std::size_t i = 0; i < kLanes; i += hn::Lanes(d)) {
    const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(lanes >> i),
                                           static_cast<std::uint8_t>(lanes >> i >> 8U)};
    const auto value =
        hn::IfThenElse(hn::LoadMaskBits(d, bits.data()), hn::Load(d, &values[i]), any);
    least = hn::Min(least, value);
    most = hn::Max(most, value);
  }
  return {hn::GetLane(hn::MinOfLanes(d, least)), hn::GetLane(hn::MaxOfLanes(d, most))};
}

/// `lanes` are alike, and there is at least one.
HWY_INLINE RayRanges ranges_of(const FilterLanes& rays, LaneMask lanes) {
  RayRanges ranges{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Range origin = range_of(rays.origin[axis], lanes);
    const Range inverse = range_of(rays.inverse[axis], lanes);
    ranges.origin_for_near[axis] = inverse.least < 0 ? origin.least : origin.most;
    ranges.origin_for_far[axis] = inverse.least < 0 ? origin.most : origin.least;
    ranges.least_inverse[axis] = inverse.least;
    ranges.most_inverse[axis] = inverse.most;
  }
  ranges.near_planes = near_planes_of(ranges.least_inverse);
  ranges.near = range_of(rays.near, lanes).least;
  ranges.far = range_of(rays.far, lanes).most;
  return ranges;
}

/// Pushes an entry so that, among those from `first` on, the nearest is on top.
template <class Waiting>
HWY_INLINE void push_in_order(Waiting* stack, std::size_t first, std::size_t& count,
                              Waiting entry) {
  std::size_t at = count++;
  for (; at > first && stack[at - 1].near < entry.near; --at) {
    stack[at] = stack[at - 1];
  }
  stack[at] = entry;
}

}  // namespace nr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
