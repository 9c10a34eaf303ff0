// What the path integrator did with one path, for a person to read.
#pragma once

#include <vector>

#include "accel/tracer.h"
#include "render/bsdf/bsdf.h"

namespace nr {

enum class PathEnd { None, Escaped, Absorbed, Roulette, Bounces };

/// One ray of the path, and what happened where it ended.
struct PathVertex {
  Ray ray;
  Color throughput;            ///< What is found here counts this much in the sample.
  std::optional<Route> route;  ///< This is none for a ray that hits nothing.
  Point point;
  Color emitted = {};  ///< The hit's own light, or the sky's, adds this to the sample.
  Color direct = {};   ///< The lights that were sampled from here add this.
  std::optional<BsdfSample> bounce = std::nullopt;
  double survival = 1;  ///< This is its chance in Russian roulette.
  PathEnd end = PathEnd::None;
};

using PathLog = std::vector<PathVertex>;

}  // namespace nr
