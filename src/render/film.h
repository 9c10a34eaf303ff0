#pragma once

#include <vector>

#include "image/picture.h"
#include "render/samples.h"

namespace nr {

/// The weighted sums of one tile's pixels.
class Film {
 public:
  /// `picture` shows the options' region.
  Film(const RenderOptions& options, Picture& picture);

  void start(const Region& tile);
  /// Returns the pixels whose samples count toward the tile.
  Region sampled() const;
  void add(const SampleBatch& batch, const SampleColors& samples);
  void develop();

 private:
  struct Sum {
    Color color;
    double color_weight = 0;
    double weight = 0;
  };

  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>((y - tile_.y) * tile_.width + x - tile_.x);
  }
  void set_directly(const SampleBatch& batch, const TripleLanes<Color>& colors);
  void add(int x, int y, double weight, Color color, double alpha);
  double weight_at(int x, int y, const SamplePlace& place) const;
  void spread(const SamplePlace& place, Color color, double alpha);

  const RenderOptions& options_;
  Picture& picture_;
  int margin_;
  bool keeps_alpha_;
  /// Each pixel is one sample in three plain bytes, so there is nothing to sum. With the like case
  /// in samples.cpp, this takes a tenth off a one-sample picture of a mesh.
  bool is_direct_;
  Region tile_;
  std::vector<Sum> sums_;
};

}  // namespace nr
