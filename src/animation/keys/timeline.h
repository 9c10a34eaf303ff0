// When the keys of a Track or of Keyframes fall, and how to get from one to the next.
#pragma once

#include <functional>
#include <vector>

#include "math/vector.h"

namespace nr {

enum class Interpolation { Step, Linear, Smooth };

struct Timeline {
  std::vector<double> times;  ///< There is at least one time, in seconds, and they rise strictly.
  Interpolation interpolation = Interpolation::Linear;
  bool loops = false;  ///< A loop goes from the last key's time straight back to the first's.
};

/// A moment is the latest key at or before a time, and how far the time has come toward the next.
struct Moment {
  std::size_t key = 0;
  double share = 0;  ///< The share is 0 where the key's value holds, so no next key is needed.
};

Moment moment_at(const Timeline& timeline, double time);

/// A KeyChange returns how much three values change from a key to the next.
using KeyChange = std::function<Vector(std::size_t key)>;

/// Handles are the inner control points of a cubic Bezier curve between two keys.
struct Handles {
  Vector leaving;   ///< This leads from the first key to its control point.
  Vector arriving;  ///< This leads from the other control point to the second key.
};

/// Returns the handles of the smooth curve from `key` to the next. Its velocity is continuous, also
/// where it starts and stops, and none of the three values overshoots a key.
Handles smooth_handles(const Timeline& timeline, std::size_t key, const KeyChange& change);

/// Returns how much the values have changed since the moment's key.
Vector change_at(const Timeline& timeline, const Moment& moment, const KeyChange& change);

}  // namespace nr
