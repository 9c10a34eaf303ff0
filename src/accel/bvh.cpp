#include "accel/bvh.h"

#include <bit>
#include <cassert>

#include <algorithm>

#include "accel/build/binary_tree.h"
#include "base/system/parallel.h"

namespace nr {
namespace {

using BoundsOf = std::function<Bounds(std::size_t)>;

constexpr std::size_t kWorthAThread = 4096;

/// The anchor is a median, so that one far-off part costs the rest no digits.
BvhFrame frame_around(std::size_t count, const BoundsOf& bounds_of, const Bounds& all) {
  const std::size_t samples = std::min<std::size_t>(count, 63);
  std::array<std::vector<double>, 3> centers;
  for (std::size_t i = 0; i < samples; ++i) {
    const Point center = bounds_of(i * count / samples).center();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      centers[axis].push_back(center[axis]);
    }
  }
  const auto median = [&](std::vector<double>& values) {
    std::sort(values.begin(), values.end());
    return values[samples / 2];
  };
  const Point anchor{median(centers[0]), median(centers[1]), median(centers[2])};
  const double farthest =
      std::max({magnitude(all.min - anchor), magnitude(all.max - anchor), 1e-300});
  return {anchor, std::ldexp(0.5, -std::ilogb(farthest))};
}

/// Grown by more than all the rounding in a box test, which is about 2^-20 of the coordinates.
FloatBox padded(const Bounds& box, const BvhFrame& frame) {
  const Vector min = frame.of(box.min);
  const Vector max = frame.of(box.max);
  const double pad = 0x1p-18 * std::max(magnitude(min), magnitude(max)) + 0x1p-40 +
                     0x1p-48 * frame.scale * magnitude(box.min);
  const auto floats = [](Vector v, double shift) {
    const auto narrowed = [&](double x) {
      return static_cast<float>(std::clamp(x + shift, -2.0, 2.0));
    };
    return Float4{narrowed(v.x), narrowed(v.y), narrowed(v.z), 0};
  };
  return {floats(min, -pad), floats(max, pad)};
}

/// Gathers the nodes of a binary tree into wide ones, depth first.
class Widener {
 public:
  Widener(const BinaryTree& tree, BuiltBvh& built) : tree_(tree), built_(built) {}

  /// It recurses no deeper than kBvhDepth.
  BvhRef widen(BvhRef ref, std::uint32_t depth) {
    if ((ref & kLeaf) != 0) {
      built_.leaf_starts.push_back(index_in(ref));
      return kLeaf | static_cast<BvhRef>(built_.leaf_starts.size() - 1);
    }
    Branches branches;
    gather(tree_.nodes[ref], kBvhWidth, branches);
    const auto index = static_cast<BvhRef>(built_.bvh.nodes.size());
    built_.bvh.nodes.emplace_back();
    built_.bvh.depth = std::max(built_.bvh.depth, depth + 1);
    BvhNode node{};
    for (std::size_t i = 0; i < kBvhWidth; ++i) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        node.planes[2 * axis][i] = branches.boxes[i].min[axis];
        node.planes[2 * axis + 1][i] = branches.boxes[i].max[axis];
      }
      node.children[i] = i < branches.count ? widen(branches.refs[i], depth + 1) : 0;
    }
    built_.bvh.nodes[index] = node;
    return index;
  }

 private:
  struct Branches {
    std::array<FloatBox, kBvhWidth> boxes;
    std::array<BvhRef, kBvhWidth> refs{};
    std::size_t count = 0;
  };

  void gather(const BinaryNode& node, std::size_t slots, Branches& branches) const {
    const std::size_t first_share = node.first_share[slots - 1];
    for (std::size_t half = 0; half < 2; ++half) {
      const std::size_t share = half == 0 ? first_share : slots - first_share;
      const BvhRef ref = node.halves[half];
      if ((ref & kLeaf) == 0 && tree_.nodes[ref].first_share[share - 1] != 0) {
        gather(tree_.nodes[ref], share, branches);
      } else {
        branches.boxes[branches.count] = {node.mins[half], node.maxes[half]};
        branches.refs[branches.count++] = ref;
      }
    }
  }

  const BinaryTree& tree_;
  BuiltBvh& built_;
};

}  // namespace

BuiltBvh build_bvh(std::size_t count, const BoundsOf& bounds_of, const Bounds& all,
                   std::size_t leaf_size) {
  assert(count > 0 && std::has_single_bit(leaf_size));
  BuiltBvh built;
  built.bvh.frame = frame_around(count, bounds_of, all);
  BigVector<FloatBox> boxes(count);
  parallel_runs(count, kWorthAThread, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      boxes[i] = padded(bounds_of(i), built.bvh.frame);
      boxes[i].set_index(static_cast<std::uint32_t>(i));
    }
  });
  const Cluster whole = cluster_of(boxes);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    built.bvh.planes[2 * axis] = whole.around.min[axis];
    built.bvh.planes[2 * axis + 1] = whole.around.max[axis];
  }
  const BinaryTree tree = build_binary_tree(whole, leaf_size);
  built.bvh.nodes.reserve(tree.node_count / 4);
  built.bvh.root = Widener(tree, built).widen(tree.root, 0);
  built.leaf_starts.push_back(static_cast<std::uint32_t>(count));
  assert(built.bvh.depth <= kBvhDepth &&
         std::is_sorted(built.leaf_starts.begin(), built.leaf_starts.end()));
  built.order.resize(count);
  std::transform(boxes.begin(), boxes.end(), built.order.begin(),
                 [](const FloatBox& box) { return box.index(); });
  return built;
}

}  // namespace nr
