// Tests every square of 8, 16, 32 ... pixels, each overlapping the next by half, up to the whole
// picture. The sizes share the rate of false alarms equally, and so do the squares of one size.
#pragma once

#include "image/compare.h"
#include "image/statistics/excess.h"

namespace nr {

struct Square {
  int x = 0;
  int y = 0;
  int side = 0;  ///< It may reach past the picture's edge.
};

struct Alarms {
  /// These are the brighter squares of one size: about the one at which the test is surest.
  std::vector<Square> squares;
  /// These are the smallest squares that seem brighter, though none need be sure by itself.
  std::vector<Square> suspects;
  double sureness = 0;  ///< This is the largest ratio of an excess to what chance allows.
  bool has_too_many_fireflies = false;
  Sensitivity sensitivity;
};

Alarms test_squares(Raster<Excess> cells, double false_alarms);

}  // namespace nr
