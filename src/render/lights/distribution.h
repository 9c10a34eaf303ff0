#pragma once

#include <numeric>
#include <vector>

#include "render/warp.h"

namespace nr {

/// Picks an index in proportion to its weight. No weight may be negative.
class Distribution {
 public:
  explicit Distribution(std::vector<double> weights = {}) : sums_(std::move(weights)) {
    std::partial_sum(sums_.begin(), sums_.end(), sums_.begin());
  }

  std::size_t size() const { return sums_.size(); }
  double total() const { return sums_.empty() ? 0 : sums_.back(); }
  double chance_of(std::size_t index) const { return (sums_[index] - before(index)) / total(); }

  /// Stretches `u` so that it is uniform again. The total must be above 0.
  std::size_t choose(double& u) const {
    const double place = u * total();
    const auto index = static_cast<std::size_t>(
        std::upper_bound(sums_.begin(), sums_.end() - 1, place) - sums_.begin());
    u = std::min((place - before(index)) / (sums_[index] - before(index)), kBelowOne);
    return index;
  }

 private:
  double before(std::size_t index) const { return index > 0 ? sums_[index - 1] : 0; }

  std::vector<double> sums_;
};

}  // namespace nr
