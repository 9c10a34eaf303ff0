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
  Widener(const BinaryTree& tree, std::span<const FloatBox> boxes, BuiltBvh& built)
      : tree_(tree), boxes_(boxes), built_(built) {}

  BvhRef widen_all() {
    FloatBox around = FloatBox::empty();
    return widen({tree_.root, boxes_.size()}, 0, around);
  }

 private:
  struct Branch {
    BvhRef ref = 0;
    std::size_t end = 0;  ///< This is the position past its last box.
  };
  struct Branches {
    std::array<Branch, kBvhWidth> list;
    std::size_t count = 0;
  };

  /// Grows `around` to hold the branch. It recurses no deeper than kBvhDepth.
  BvhRef widen(Branch branch, std::uint32_t depth, FloatBox& around) {
    if ((branch.ref & kLeaf) != 0) {
      for (std::size_t i = index_in(branch.ref); i < branch.end; ++i) {
        around.include(boxes_[i]);
      }
      built_.leaf_starts.push_back(index_in(branch.ref));
      return kLeaf | static_cast<BvhRef>(built_.leaf_starts.size() - 1);
    }
    Branches branches;
    gather(branch, kBvhWidth, branches);
    const auto index = static_cast<BvhRef>(built_.bvh.nodes.size());
    built_.bvh.nodes.emplace_back();
    built_.bvh.depth = std::max(built_.bvh.depth, depth + 1);
    BvhNode node{};
    for (std::size_t i = 0; i < kBvhWidth; ++i) {
      FloatBox box = FloatBox::empty();
      node.children[i] = i < branches.count ? widen(branches.list[i], depth + 1, box) : 0;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        node.planes[2 * axis][i] = box.min[axis];
        node.planes[2 * axis + 1][i] = box.max[axis];
      }
      around.include(box);
    }
    built_.bvh.nodes[index] = node;
    return index;
  }

  void gather(Branch branch, std::size_t slots, Branches& branches) const {
    const BinaryNode& node = tree_.nodes[branch.ref];
    const std::size_t first_share = node.first_share[slots - 1];
    for (std::size_t half = 0; half < 2; ++half) {
      const std::size_t share = half == 0 ? first_share : slots - first_share;
      const Branch part{node.halves[half], half == 0 ? branch.ref : branch.end};
      if ((part.ref & kLeaf) == 0 && tree_.nodes[part.ref].first_share[share - 1] != 0) {
        gather(part, share, branches);
      } else {
        branches.list[branches.count++] = part;
      }
    }
  }

  const BinaryTree& tree_;
  std::span<const FloatBox> boxes_;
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
  // Growing a list would hold it twice over, just when the most memory is in use.
  built.bvh.nodes.reserve(count / (3 * leaf_size));
  built.leaf_starts.reserve(count / leaf_size + 1);
  built.bvh.root = Widener(build_binary_tree(whole, leaf_size), boxes, built).widen_all();
  built.leaf_starts.push_back(static_cast<std::uint32_t>(count));
  assert(built.bvh.depth <= kBvhDepth &&
         std::is_sorted(built.leaf_starts.begin(), built.leaf_starts.end()));
  built.order.resize(count);
  std::transform(boxes.begin(), boxes.end(), built.order.begin(),
                 [](const FloatBox& box) { return box.index(); });
  return built;
}

}  // namespace nr
