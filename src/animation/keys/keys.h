// Numbers and transforms that pass through keys.
#pragma once

#include <vector>

#include "animation/keys/timeline.h"
#include "math/affine.h"

namespace nr {

struct Track {
  Timeline timeline;
  std::vector<double> values;  ///< One for each time.
};

double value_at(const Track& track, double time);

/// It scales, then turns, and then moves.
struct KeyPlace {
  Vector translation;
  Quaternion rotation;
  Vector scale{1, 1, 1};
};

Affine matrix_of(const KeyPlace& place);

struct Keyframes {
  Timeline timeline;
  std::vector<KeyPlace> places;  ///< One for each time.
  bool turns_evenly = true;      ///< By slerp, and not by lerp.
};

KeyPlace place_at(const Keyframes& keyframes, double time);

}  // namespace nr
