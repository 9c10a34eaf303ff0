// How to draw a picture. job/ fills these in from flags, the scene and the defaults.
#pragma once

#include <cstdint>

#include "scene/scene.h"

namespace nr {

struct Sampling {
  int count = 1;  ///< Each pixel has this many.
  SamplePattern pattern = SamplePattern::Grid;
  std::uint64_t seed = 0;
  /// The samples are the pixels of a picture three times as fine, as under the courses' -jitter.
  bool is_threefold = false;
};

/// The default where glass follows a course's rules, under which more bounces only add light.
constexpr int kUsualBounces = 5;

struct Shading {
  IntegratorKind integrator = IntegratorKind::Whitted;
  bool shadows = true;
  bool transparent_shadows = false;  ///< Glass tints light by the distance inside it.
  int bounces = kUsualBounces;       ///< Levels of rays after the camera's.
  double least_weight = 0;           ///< The courses' -weight.
};

constexpr Region whole(PictureSize size) {
  return {0, 0, size.width, size.height};
}

/// A shard is every `count`th one of a row of things, from `index` on.
struct Shard {
  int index = 0;  ///< This counts from 0, and users from 1.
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
  Shard shard;  ///< Only these tiles are drawn. The others stay zero.
};

}  // namespace nr
