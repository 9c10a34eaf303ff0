#include "trace/bvh.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "base/parallel.h"
#include "trace/sah.h"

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
  const double reach = std::max({magnitude(all.min - anchor), magnitude(all.max - anchor), 1e-300});
  return {anchor, std::ldexp(0.5, -std::ilogb(reach))};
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

class TreeBuilder {
 public:
  TreeBuilder(std::span<FloatBox> boxes, std::size_t leaf_size)
      : boxes_(boxes), leaf_size_(leaf_size), leaf_numbers_(boxes.size()) {}

  /// Until `finish`, a leaf is known by the position of its first box.
  BvhRef build(const Cluster& cluster, std::size_t depth) {
    if (cluster.boxes.size() <= leaf_size_) {
      const auto first = static_cast<std::uint32_t>(cluster.boxes.data() - boxes_.data());
      leaf_numbers_[first] = 1;
      return kLeaf | first;
    }
    std::array<Cluster, kBvhWidth> parts{cluster};
    const std::size_t count = divide(parts, depth);
    const auto [index, node] = new_node(parts);
    const auto build_part = [&, at = node](std::size_t i) {
      at->children[i] = build(parts[i], depth + 1);
    };
    if (cluster.boxes.size() >= kWorthAThread) {
      parallel_each(count, build_part);
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        build_part(i);
      }
    }
    return index;
  }

  void finish(BuiltBvh& built) {
    for (std::uint32_t i = 0; i < boxes_.size(); ++i) {
      built.order.push_back(boxes_[i].index());
      if (leaf_numbers_[i] != 0) {
        leaf_numbers_[i] = static_cast<std::uint32_t>(built.leaf_starts.size());
        built.leaf_starts.push_back(i);
      }
    }
    built.leaf_starts.push_back(static_cast<std::uint32_t>(boxes_.size()));
    built.bvh.nodes.assign(nodes_.begin(), nodes_.end());
    for (BvhNode& node : built.bvh.nodes) {
      for (BvhRef& child : node.children) {
        child = (child & kLeaf) != 0 ? kLeaf | leaf_numbers_[child & ~kLeaf] : child;
      }
    }
  }

 private:
  /// Splits the first part into as many as a node holds. Returns how many there are.
  std::size_t divide(std::array<Cluster, kBvhWidth>& parts, std::size_t depth) const {
    // Even halves from here on end any tree within 11 more levels.
    const bool must_balance = depth + 12 >= kBvhDepth;
    const auto urgency = [&](const Cluster& part) {
      if (part.boxes.size() <= leaf_size_) {
        return -1.0F;
      }
      return must_balance ? static_cast<float>(part.boxes.size()) : part.around.half_area();
    };
    std::size_t count = 1;
    for (; count < kBvhWidth; ++count) {
      Cluster& largest = *std::max_element(
          parts.begin(), parts.end(), [&](auto& a, auto& b) { return urgency(a) < urgency(b); });
      if (urgency(largest) < 0) {
        break;
      }
      std::tie(largest, parts[count]) =
          must_balance ? split_in_half(largest) : split_by_area(largest, leaf_size_);
    }
    return count;
  }

  std::pair<BvhRef, BvhNode*> new_node(const std::array<Cluster, kBvhWidth>& parts) {
    BvhNode node{};
    for (std::size_t i = 0; i < kBvhWidth; ++i) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        node.planes[2 * axis][i] = parts[i].around.min[axis];
        node.planes[2 * axis + 1][i] = parts[i].around.max[axis];
      }
    }
    const std::lock_guard lock(mutex_);
    nodes_.push_back(node);
    return {static_cast<BvhRef>(nodes_.size() - 1), &nodes_.back()};
  }

  std::span<FloatBox> boxes_;
  std::size_t leaf_size_;
  std::vector<std::uint32_t> leaf_numbers_;  ///< By first box; until `finish`, only 1 or 0.
  std::mutex mutex_;
  std::deque<BvhNode> nodes_;
};

}  // namespace

BuiltBvh build_bvh(std::size_t count, const BoundsOf& bounds_of, const Bounds& all,
                   std::size_t leaf_size) {
  BuiltBvh built;
  built.bvh.frame = frame_around(count, bounds_of, all);
  std::vector<FloatBox> boxes(count);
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
  TreeBuilder builder(boxes, leaf_size);
  built.bvh.root = builder.build(whole, 0);
  builder.finish(built);
  return built;
}

}  // namespace nr
