#pragma once

#include <random>

#include "math/vector.h"

namespace nr::test {

/// The same numbers with every standard library, which <random>'s distributions do not promise.
class Dice {
 public:
  explicit Dice(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  /// From 0 to `count` - 1.
  std::size_t pick(std::size_t count) { return engine_() % count; }
  bool one_in(std::size_t count) { return pick(count) == 0; }
  Vector vector(double reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Point point(double reach) { return as_point(vector(reach)); }

 private:
  std::mt19937_64 engine_;
};

}  // namespace nr::test
