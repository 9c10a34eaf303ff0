#pragma once

#include <vector>

#include "image/picture.h"
#include "render/samples.h"

namespace nr {

/// The weighted sums of one tile's pixels.
class Film {
 public:
  /// With `keeps_alpha`, a sample that hit nothing adds no colour.
  Film(const Filter& filter, bool keeps_alpha)
      : filter_(filter), reach_(reach_of(filter)), keeps_alpha_(keeps_alpha) {}

  void start(const Region& tile);
  /// The pixels whose samples count toward this tile.
  Region sampled_region(PictureSize size) const;
  void add(const SampleBatch& batch, const PerLane<Color>& colors, LaneMask hit);
  /// `picture` shows the region `shown`.
  void develop(Picture& picture, const Region& shown) const;

 private:
  struct Sum {
    Color color;
    double color_weight = 0;
    double weight = 0;
  };

  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>((y - tile_.y) * tile_.width + x - tile_.x);
  }
  void add(int x, int y, double weight, Color color, bool counts);
  void spread(const SamplePlace& place, Color color, bool counts);

  Filter filter_;
  int reach_;
  bool keeps_alpha_;
  Region tile_;
  std::vector<Sum> sums_;
};

}  // namespace nr
