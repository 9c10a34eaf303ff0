#include "accel/build/binary_tree.h"

#include <cassert>

#include <bit>

#include "base/system/parallel.h"

namespace nr {
namespace {

struct Subtree {
  BvhRef ref = 0;
  /// The least summed area of its wide nodes, if it may take up to i + 1 of its parent's slots.
  std::array<float, kBvhWidth> costs{};
};

/// Fills in the node's shares, and returns its costs.
std::array<float, kBvhWidth> share_slots(const std::array<Subtree, 2>& halves, float area,
                                         BinaryNode& node) {
  std::array<float, kBvhWidth> costs{};
  for (std::size_t slots = 2; slots <= kBvhWidth; ++slots) {
    float least = FloatBox::kHuge;
    std::size_t best_share = 1;
    for (std::size_t share = 1; share < slots; ++share) {
      const float cost = halves[0].costs[share - 1] + halves[1].costs[slots - share - 1];
      best_share = cost < least ? share : best_share;
      least = std::min(least, cost);
    }
    costs[slots - 1] = least;
    node.first_share[slots - 1] = static_cast<std::uint8_t>(best_share);
  }
  const float as_one_child = area + costs.back();
  costs[0] = FloatBox::kHuge;
  for (std::size_t i = 0; i + 1 < kBvhWidth; ++i) {
    node.first_share[i] = costs[i] <= as_one_child ? node.first_share[i] : 0;
    costs[i] = std::min(costs[i], as_one_child);
  }
  return costs;
}

class BinaryBuilder {
 public:
  BinaryBuilder(const Cluster& whole, std::size_t leaf_size, BinaryTree& tree)
      : first_box_(whole.boxes.data()), leaf_size_(leaf_size), tree_(tree) {}

  Subtree build(const Cluster& cluster, std::size_t depth) {
    constexpr std::size_t kWorthTwoThreads = 4096;
    const std::size_t count = cluster.boxes.size();
    if (count <= leaf_size_) {
      return {kLeaf | static_cast<BvhRef>(cluster.boxes.data() - first_box_)};
    }
    // Even halves from here on end the tree in time.
    const bool must_balance =
        depth + static_cast<std::size_t>(std::bit_width(count)) + 1 >= kBvhDepth;
    const std::array<Cluster, 2> parts =
        must_balance ? split_in_half(cluster) : split_by_area(cluster, leaf_size_);
    assert(!parts[0].boxes.empty() && !parts[1].boxes.empty());
    std::array<Subtree, 2> halves;
    const auto build_half = [&](std::size_t i) { halves[i] = build(parts[i], depth + 1); };
    if (count >= kWorthTwoThreads) {
      parallel_each(2, build_half);
    } else {
      build_half(0);
      build_half(1);
    }
    const auto index = static_cast<BvhRef>(parts[1].boxes.data() - first_box_);
    BinaryNode& node = tree_.nodes[index];
    node = {{halves[0].ref, halves[1].ref}, {}};
    return {index, share_slots(halves, cluster.around.half_area(), node)};
  }

 private:
  const FloatBox* first_box_;
  std::size_t leaf_size_;
  BinaryTree& tree_;
};

}  // namespace

BinaryTree build_binary_tree(const Cluster& whole, std::size_t leaf_size) {
  BinaryTree tree;
  tree.nodes.resize(whole.boxes.size());
  tree.root = BinaryBuilder(whole, leaf_size, tree).build(whole, 0).ref;
  return tree;
}

}  // namespace nr
