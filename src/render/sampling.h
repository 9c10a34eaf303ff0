// Where a pixel's rays go, and how much each counts.
#pragma once

#include <vector>

#include "render/options.h"

namespace nr {

/// An offset is in pixels, rightward and downward.
struct Offset {
  double x = 0;
  double y = 0;
};

class Sampler {
 public:
  explicit Sampler(const Sampling& sampling);

  bool is_one_fixed_sample() const {
    return sampling_.count == 1 && sampling_.pattern == SamplePattern::Grid;
  }
  /// Returns a sample's offset from its pixel's top left corner, by these arguments and the seed
  /// alone.
  Offset offset(int x, int y, int sample) const {
    return sampling_.pattern == SamplePattern::Grid ? centers_[static_cast<std::size_t>(sample)]
                                                    : random_offset(x, y, sample);
  }

  /// Returns a number from 0 up to 1 for any dimension of a sample. The first two place it in its
  /// pixel.
  double uniform(int x, int y, int sample, int dimension) const;

 private:
  std::uint64_t pixel_hash(int x, int y) const;
  Offset random_offset(int x, int y, int sample) const;

  Sampling sampling_;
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
