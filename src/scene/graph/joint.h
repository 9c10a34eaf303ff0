#pragma once

#include <span>

#include "math/affine.h"

namespace nr {

/// One of a joint's degrees of freedom, in the frame that those before it leave.
struct JointAxis {
  Vector direction{0, 0, 1};  ///< A unit vector.
  bool slides = false;
  // Degrees; for a slide, that frame's units.
  double value = 0;
  double low = -kInfinity;
  double high = kInfinity;
};

/// They compose in the order written.
inline Affine joint_matrix(std::span<const JointAxis> axes) {
  Affine product;
  for (const JointAxis& axis : axes) {
    product = product * (axis.slides ? translation(axis.value * axis.direction)
                                     : rotation(axis.direction, axis.value));
  }
  return product;
}

}  // namespace nr
