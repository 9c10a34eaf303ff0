// How to draw a picture. job/ fills these in from flags, the scene and the defaults.
#pragma once

#include <cstdint>

#include "scene/scene.h"

namespace nr {

enum class SamplePattern { Grid, Jittered, Random };

struct Sampling {
  int count = 1;  ///< In each pixel.
  SamplePattern pattern = SamplePattern::Grid;
  std::uint64_t seed = 0;
  /// The samples are the pixels of a picture three times as fine, as under the courses' -jitter.
  bool is_threefold = false;
};

enum class FilterKind {
  Box,
  Tent,
  Gaussian,
  FiveTap,  ///< The courses' -filter, over threefold samples. It has no radius.
};

struct Filter {
  FilterKind kind = FilterKind::Box;
  double radius = 0.5;  ///< In pixels; a Gaussian's sigma.
};

/// The default where glass follows a course's rules, under which more bounces only add light.
constexpr int kUsualBounces = 5;

struct Shading {
  bool shadows = true;
  bool transparent_shadows = false;  ///< Glass tints light by the distance inside it.
  int bounces = kUsualBounces;       ///< Levels of mirror and glass rays after the camera's.
  double least_weight = 0;           ///< The courses' -weight.
};

/// Pixels, from the top left.
struct Region {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool contains(int at_x, int at_y) const {
    return at_x >= x && at_x < right() && at_y >= y && at_y < bottom();
  }
  bool operator==(const Region&) const = default;
};

constexpr Region whole(PictureSize size) {
  return {0, 0, size.width, size.height};
}

/// Of things in a row, every `count`th one, from `index` on.
struct Shard {
  int index = 0;  ///< From 0; users count from 1.
  int count = 1;

  bool has(std::size_t position) const {
    return position % static_cast<std::size_t>(count) == static_cast<std::size_t>(index);
  }
};

struct RenderOptions {
  PictureSize size{800, 800};
  Region region = whole(size);
  Sampling sampling;
  Filter filter;
  Shading shading;
  Shard shard;  ///< Of the tiles. The others stay zero.
};

}  // namespace nr
