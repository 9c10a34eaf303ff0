// Where a pixel's rays go, and how much each counts.
#pragma once

#include <vector>

#include "render/options.h"
#include "render/sobol.h"

namespace nr {

/// An offset is in pixels, rightward and downward.
struct Offset {
  double x = 0;
  double y = 0;
};

/// One of the equal parts of the time that the shutter is open.
struct ShutterSlice {
  int index = 0;
  int count = 1;
};

class Sampler {
 public:
  explicit Sampler(const Sampling& sampling, ShutterSlice moment = {});

  /// Calls `use(sample)` for each of a pixel's `count` samples that falls in the moment. Each pixel
  /// deals its samples out to the moments in its own way, so a blur shows no separate copies.
  template <class Use>
  void for_each_sample(int x, int y, int count, Use use) const {
    if (moment_.count == 1) {
      for (int sample = 0; sample < count; ++sample) {
        use(sample);
      }
      return;
    }
    const std::uint64_t hash = hash_in(pixel_hash(x, y), ~std::uint64_t{2});
    const auto first_in = [&, lag = static_cast<std::int64_t>(hash >> 40U) %
                                    moment_.count](int moment) {
      return (std::int64_t{moment} * count + lag) / moment_.count;
    };
    const auto shift = static_cast<std::int64_t>(hash & 0xFFFFFFU);
    for (std::int64_t turn = first_in(moment_.index); turn < first_in(moment_.index + 1); ++turn) {
      use(static_cast<int>((turn * stride_ + shift) % count));
    }
  }

  bool is_one_fixed_sample() const {
    return sampling_.count == 1 && sampling_.pattern == SamplePattern::Grid && moment_.count == 1;
  }
  /// Returns a sample's offset from its pixel's top left corner, by these arguments and the seed
  /// alone.
  Offset offset(int x, int y, int sample) const {
    return sampling_.pattern == SamplePattern::Grid ? centers_[static_cast<std::size_t>(sample)]
                                                    : random_offset(x, y, sample);
  }

  bool is_sobol() const { return sampling_.pattern == SamplePattern::Sobol; }
  [[gnu::always_inline]] SampleStream stream(int x, int y, int sample) const {
    return {pixel_hash(x, y), static_cast<std::uint32_t>(sample)};
  }

 private:
  [[gnu::always_inline]] std::uint64_t pixel_hash(int x, int y) const {
    return hash_in(hash_in(seed_hash_, static_cast<std::uint64_t>(x)),
                   static_cast<std::uint64_t>(y));
  }
  Offset random_offset(int x, int y, int sample) const;

  Sampling sampling_;
  std::uint64_t seed_hash_;
  ShutterSlice moment_;
  std::int64_t stride_;  ///< Stepping by this visits every sample, and parts neighbours.
  std::vector<Offset> centers_;
  double cell_side_;
  int strips_;  ///< Jittering cuts a cell into this many strips.
};

/// How many pixels away a sample may lie and still count.
int margin_of(const Filter& filter);
double weight_of(const Filter& filter, Offset from_center);
/// Along one axis, how much a sample at `place`, in pixels, counts toward a pixel: a blur of the
/// threefold picture that repeats its edges, and then the sum of the pixel's three.
double five_tap_weight(int pixel, int pixel_count, double place);

}  // namespace nr
