#include "accel/build/sah.h"

#include <algorithm>
#include <array>
#include <bit>

namespace nr {
namespace {

using Int4 = int __attribute__((vector_size(16)));

constexpr std::size_t kMostBins = 16;

struct Bin {
  FloatBox around;
  std::size_t count;

  static Bin empty() { return {FloatBox::empty(), 0}; }
  void include(const Bin& other) {
    around.include(other.around);
    count += other.count;
  }
};

/// Sorts centers into equal slices of their own box, along all three axes at once.
class Slicer {
 public:
  explicit Slicer(const Cluster& cluster)
      : count_(std::min(kMostBins, 4 + cluster.boxes.size() / 8)),
        start_(cluster.around_centers.min) {
    const Float4 size = cluster.around_centers.max - start_;
    const Float4 slices = Float4{} + 0.99F * static_cast<float>(count_);
    per_unit_ = size > 1e-30F ? slices / size : Float4{};
  }

  std::size_t count() const { return count_; }
  Int4 slices_of(const FloatBox& box) const {
    return __builtin_convertvector((box.twice_center() - start_) * per_unit_, Int4);
  }
  /// Its whole part is the slice.
  float place_of(const FloatBox& box, std::size_t axis) const {
    return (box.min[axis] + box.max[axis] - start_[axis]) * per_unit_[axis];
  }

 private:
  std::size_t count_;
  Float4 start_;
  Float4 per_unit_;
};

struct Cut {
  float cost = FloatBox::kHuge;
  std::size_t axis = 0;
  int first_right = 0;  ///< The first slice of the second half.
};

void find_better_cut(std::span<const Bin> bins, std::size_t axis, std::size_t leaf_size,
                     Cut& best) {
  const auto cost_of = [&](const Bin& half) {
    const std::size_t leaves = (half.count + leaf_size - 1) >> std::countr_zero(leaf_size);
    return half.count > 0 ? half.around.half_area() * static_cast<float>(static_cast<int>(leaves))
                          : FloatBox::kHuge;
  };
  std::array<float, kMostBins> right_costs;
  Bin right = Bin::empty();
  for (std::size_t i = bins.size() - 1; i > 0; --i) {
    right.include(bins[i]);
    right_costs[i] = cost_of(right);
  }
  Bin left = Bin::empty();
  for (std::size_t i = 1; i < bins.size(); ++i) {
    left.include(bins[i - 1]);
    if (const float cost = cost_of(left) + right_costs[i]; cost < best.cost) {
      best = {cost, axis, static_cast<int>(i)};
    }
  }
}

std::array<Cluster, 2> halves_at(const Cluster& cluster, std::size_t count) {
  return {cluster_of(cluster.boxes.first(count)), cluster_of(cluster.boxes.subspan(count))};
}

/// Lomuto's partition, by blocks (Edelkamp and Weiss 2016): all of a block's boxes are judged
/// before any moves, so that no branch and no address waits for a judgement.
template <class IsFirst>
std::array<Cluster, 2> partitioned(const Cluster& cluster, IsFirst is_first) {
  constexpr std::size_t kBlock = 64;
  const std::span<FloatBox> boxes = cluster.boxes;
  std::size_t boundary = 0;
  for (std::size_t start = 0; start < boxes.size(); start += kBlock) {
    std::uint64_t firsts = 0;
    for (std::size_t i = 0; i < std::min(kBlock, boxes.size() - start); ++i) {
      firsts |= std::uint64_t{is_first(boxes[start + i])} << i;
    }
    for (; firsts != 0; firsts &= firsts - 1) {
      std::swap(boxes[boundary++],
                boxes[start + static_cast<std::size_t>(std::countr_zero(firsts))]);
    }
  }
  return halves_at(cluster, boundary);
}

/// Splits a cluster whose sampled centers all lie in one slice.
std::array<Cluster, 2> split_off_outliers(const Cluster& cluster, const Slicer& slicer) {
  const Int4 crowded = slicer.slices_of(cluster.boxes.front());
  const std::array<Cluster, 2> parts = partitioned(cluster, [&](const FloatBox& box) {
    const Int4 slices = slicer.slices_of(box);
    return slices[0] == crowded[0] && slices[1] == crowded[1] && slices[2] == crowded[2];
  });
  return parts[1].boxes.empty() ? split_in_half(cluster) : parts;
}

}  // namespace

Cluster cluster_of(std::span<FloatBox> boxes) {
  Cluster cluster{boxes};
  for (const FloatBox& box : boxes) {
    cluster.around.include(box);
    cluster.around_centers.include({box.twice_center(), box.twice_center()});
  }
  return cluster;
}

std::array<Cluster, 2> split_by_area(const Cluster& cluster, std::size_t leaf_size) {
  constexpr std::size_t kEnoughSamples = 256;
  if (cluster.boxes.size() == 2) {
    return halves_at(cluster, 1);
  }
  const Slicer slicer(cluster);
  const std::size_t stride = 1 + cluster.boxes.size() / (2 * kEnoughSamples) * 2;
  // All are sliced first, so that no bin's address waits for arithmetic.
  std::array<Int4, 2 * kEnoughSamples> slices;
  std::size_t samples = 0;
  for (std::size_t i = 0; i < cluster.boxes.size(); i += stride) {
    slices[samples++] = slicer.slices_of(cluster.boxes[i]);
  }
  std::array<std::array<Bin, kMostBins>, 3> bins;
  for (auto& of_axis : bins) {
    std::fill_n(of_axis.begin(), slicer.count(), Bin::empty());
  }
  for (std::size_t i = 0; i < samples; ++i) {
    const Bin sample{cluster.boxes[i * stride], stride};
    const std::array places{slices[i][0], slices[i][1], slices[i][2]};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      bins[axis][static_cast<std::size_t>(places[axis])].include(sample);
    }
  }
  Cut best;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    find_better_cut(std::span(bins[axis]).first(slicer.count()), axis, leaf_size, best);
  }
  if (best.first_right == 0) {
    return split_off_outliers(cluster, slicer);
  }
  return partitioned(cluster, [&](const FloatBox& box) {
    return slicer.place_of(box, best.axis) < static_cast<float>(best.first_right);
  });
}

std::array<Cluster, 2> split_in_half(const Cluster& cluster) {
  const Float4 size = cluster.around_centers.max - cluster.around_centers.min;
  const int wider = size[0] > size[1] ? 0 : 1;
  const int axis = size[wider] > size[2] ? wider : 2;
  const std::size_t half = cluster.boxes.size() / 2;
  std::nth_element(cluster.boxes.begin(), cluster.boxes.begin() + static_cast<std::ptrdiff_t>(half),
                   cluster.boxes.end(), [&](const FloatBox& a, const FloatBox& b) {
                     return a.twice_center()[axis] < b.twice_center()[axis];
                   });
  return halves_at(cluster, half);
}

}  // namespace nr
