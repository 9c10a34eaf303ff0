#pragma once

#include <vector>

#include "image/compare.h"

namespace nr {

/// Holds a set of a picture's pixels.
class PixelMask {
 public:
  PixelMask(int width, int height)
      : width_(width),
        height_(height),
        is_in_(static_cast<std::size_t>(std::int64_t{width} * height)) {}

  void add(Pixel pixel) { is_in_[index_of(pixel)] = 1; }
  /// Returns false outside the picture.
  bool has(Pixel pixel) const {
    return pixel.x >= 0 && pixel.y >= 0 && pixel.x < width_ && pixel.y < height_ &&
           is_in_[index_of(pixel)] != 0;
  }
  /// Says whether the set has the pixel and all eight around it.
  bool is_solid_at(Pixel pixel) const;

  /// Returns the connected components, in which pixels touch by a side or a corner.
  std::vector<std::vector<Pixel>> components() const;
  /// Returns the components that join across gaps of a few pixels, the largest first.
  std::vector<Patch> patches() const;

 private:
  std::size_t index_of(Pixel pixel) const {
    return static_cast<std::size_t>(std::int64_t{pixel.y} * width_ + pixel.x);
  }

  int width_;
  int height_;
  std::vector<std::uint8_t> is_in_;
};

}  // namespace nr
