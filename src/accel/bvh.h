// An 8-wide bounding volume hierarchy of floats.
//
// It is only a filter: it may pass a ray that misses, but never stops one that hits, and every
// distance is then worked out in doubles. That is why a pixel does not depend on the order of work.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/system/big_vector.h"
#include "math/bounds.h"

namespace nr {

constexpr std::size_t kBvhWidth = 8;
/// No tree is deeper, so a traversal's stack has a fixed size.
constexpr std::size_t kBvhDepth = 64;

/// An index, with two bits above it that say of what. With neither, it is a node's.
using BvhRef = std::uint32_t;
constexpr BvhRef kLeaf = 1U << 31U;
/// With kLeaf, a primitive that is an aggregate of its own. Alone, the way back out of an
/// aggregate.
constexpr BvhRef kInstanceFlag = 1U << 30U;

constexpr std::uint32_t index_in(BvhRef ref) {
  return ref & ~(kLeaf | kInstanceFlag);
}

struct alignas(32) BvhNode {
  /// The children's boxes: min x, max x, min y, and so on. An unused child's is inside out.
  std::array<std::array<float, kBvhWidth>, 6> planes;
  std::array<BvhRef, kBvhWidth> children;
};

/// The frame that a tree's floats are in: the middle of its contents is at the origin, and all of
/// them lie within 1 of it. So floats lose nothing to the size or the place of a subgraph.
struct BvhFrame {
  Point anchor;
  double scale = 1;  ///< A power of two.
  /// Far beyond all its contents. As a constant it would make the compiler clamp with branches.
  double farthest = 64;

  Vector of(Point point) const { return scale * (point - anchor); }
};

struct Bvh {
  BvhFrame frame;
  std::array<float, 6> planes{};  ///< These bound everything.
  BvhRef root = 0;
  std::uint32_t depth = 0;  ///< This counts nodes.
  BigVector<BvhNode> nodes;
};

struct BuiltBvh {
  Bvh bvh;
  /// Leaf i holds the primitives `order[leaf_starts[i]]` up to `order[leaf_starts[i + 1]]`.
  BigVector<std::uint32_t> order;
  std::vector<std::uint32_t> leaf_starts;
};

/// Builds in parallel. `count` is at least 1,
/// and `all` holds every `bounds_of(i)`.
BuiltBvh build_bvh(std::size_t count, const std::function<Bounds(std::size_t)>& bounds_of,
                   const Bounds& all, std::size_t leaf_size);

}  // namespace nr
