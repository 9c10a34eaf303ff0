// Numbers and transforms that pass through keys, as pure functions of time.
//
// `timeline` finds the two keys around a time, and the curve between them. A `Track` applies that
// curve to one number, and `Keyframes` applies it to a translation, a rotation and a scale.
#pragma once

#include <vector>

#include "animation/keys/timeline.h"
#include "math/affine.h"

namespace nr {

struct Track {
  Timeline timeline;
  std::vector<double> values;  ///< Each of the timeline's times has one value.
};

double value_at(const Track& track, double time);

/// A place scales, then turns, and then moves.
struct KeyPlace {
  Vector translation;
  Quaternion rotation;
  Vector scale{1, 1, 1};
};

Affine matrix_of(const KeyPlace& place);

struct Keyframes {
  Timeline timeline;
  std::vector<KeyPlace> places;  ///< Each of the timeline's times has one place.
  bool turns_evenly = true;      ///< Rotations blend by slerp, and otherwise by lerp.
};

KeyPlace place_at(const Keyframes& keyframes, double time);

}  // namespace nr
