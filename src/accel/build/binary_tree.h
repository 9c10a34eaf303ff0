// The binary tree that a BVH is made from. It is split by the surface area heuristic, and each node
// then learns how best to share the slots of a wide node between its halves (Ylitie, Karras and
// Laine 2017).
#pragma once

#include "accel/build/sah.h"
#include "accel/bvh.h"

namespace nr {

/// It holds no boxes, which would make it five times the size. They follow from the leaves'.
struct BinaryNode {
  /// A leaf is known by the position of its first box, and a node by that of its second half's.
  std::array<BvhRef, 2> halves;
  /// Given i + 1 slots, how many of them its first half gets. Zero if it is better as one child.
  std::array<std::uint8_t, kBvhWidth> first_share;
};

struct BinaryTree {
  BigVector<BinaryNode> nodes;  ///< There is one for each box, and not all are used.
  BvhRef root = 0;
};

/// Reorders the cluster's boxes so that each leaf's lie together.
BinaryTree build_binary_tree(const Cluster& whole, std::size_t leaf_size);

}  // namespace nr
