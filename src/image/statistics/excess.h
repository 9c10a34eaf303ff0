// How much brighter one picture is than another at each pixel, and how noisy that is.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace nr {

template <class Value>
struct Raster {
  Raster(int across, int down)
      : width(across),
        height(down),
        values(static_cast<std::size_t>(std::int64_t{across} * down)) {}

  bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  Value& at(int x, int y) { return values[static_cast<std::size_t>(std::int64_t{y} * width + x)]; }
  const Value& at(int x, int y) const {
    return values[static_cast<std::size_t>(std::int64_t{y} * width + x)];
  }

  int width;
  int height;
  std::vector<Value> values;
};

struct Sample {
  float value = 0;     ///< This is in linear light.
  float rounding = 0;  ///< The file's format may have moved it this far, always the same way.
  bool is_clipped = false;
};

/// A band is one channel of a picture, or the mean of three.
using Band = Raster<Sample>;

/// Sums over some pixels.
struct Excess {
  double pixels = 0;
  double light = 0;
  double darker = 0;  ///< This is the light of the darker picture, with its fireflies.
  double excess = 0;
  double rounding = 0;
  /// These estimate the variance of `excess` from neighbours across, down and along each diagonal.
  /// An edge that moved adds to some of them, and noise to all.
  std::array<double, 4> variances{};
  std::array<double, 4> squared_variances{};
  double fireflies = 0;  ///< This sums the squares of the darker picture's peaks, large and small.
  double clipped = 0;    ///< This counts the pixels where only the darker picture is white.
  double cut = 0;        ///< This is what was cut off the fireflies of the brighter picture.
  double squared_cuts = 0;

  Excess& operator+=(const Excess& other);
};

constexpr int kCellPixels = 4;

/// Sums each cell. The fireflies of `brighter` are cut off, so they neither count nor add noise.
Raster<Excess> excess_of(const Band& brighter, const Band& darker);

}  // namespace nr
