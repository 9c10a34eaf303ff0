// When the keys of a Track or of Keyframes fall, and how to get from one to the next.
#pragma once

#include <functional>
#include <vector>

#include "math/vector.h"

namespace nr {

enum class Interpolation { Step, Linear, Smooth };

struct Timeline {
  std::vector<double> times;  ///< Seconds; at least one, and each later than the one before.
  Interpolation interpolation = Interpolation::Linear;
  bool loops = false;  ///< From the last key's time straight back to the first's.
};

/// The latest key at or before a time, and how far the time has come toward the next.
struct Moment {
  std::size_t key = 0;
  double share = 0;  ///< Zero where the key's own value holds, so there may be no next key.
};

Moment moment_at(const Timeline& timeline, double time);

/// How much three values change from this key to the next.
using KeyChange = std::function<Vector(std::size_t key)>;

/// The inner control points of a cubic Bezier curve between two keys.
struct Handles {
  Vector leaving;   ///< From the first key to its control point.
  Vector arriving;  ///< From the other control point to the second key.
};

/// Those of the smooth curve from `key` to the next. Its velocity is continuous, also where it
/// starts and stops, and none of the three values overshoots a key.
Handles smooth_handles(const Timeline& timeline, std::size_t key, const KeyChange& change);

/// How much the values have changed since the moment's key.
Vector change_at(const Timeline& timeline, const Moment& moment, const KeyChange& change);

}  // namespace nr
