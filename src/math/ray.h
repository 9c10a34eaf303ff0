#pragma once

#include "math/vector.h"

namespace nr {

/// In the world the direction is a unit vector. In a node's frame it is not renormalised, so one
/// value of t names the same point in every frame.
struct Ray {
  Point origin;
  Vector direction;

  Point at(double t) const { return origin + t * direction; }
};

}  // namespace nr
