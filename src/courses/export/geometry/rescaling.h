// MIT's Matrix::Inverse refuses a determinant below 1e-8, which a box 2 mm wide has in a scene in
// metres. So such a matrix gives its scale to the shape's own numbers.
#pragma once

#include <cmath>

#include "math/affine.h"

namespace nr {

struct Rescaling {
  double factor =
      1;  ///< This scales the shape. It is a power of 10, so that like meshes share a file.
  Affine world_from_scaled;
};

inline Rescaling rescaling_of(const Affine& world_from_local) {
  constexpr double kLeastVolume = 1e-7;
  constexpr double kMostVolume = 1e30;  // A float holds it, with room to spare.
  const auto& rows = world_from_local.rows;
  const double volume = std::abs(dot(rows[0], cross(rows[1], rows[2])));
  if (volume >= kLeastVolume && volume <= kMostVolume) {
    return {1, world_from_local};
  }
  const double factor = std::pow(10.0, std::round(std::log10(volume) / 3));
  return {factor, world_from_local * scaling({1 / factor, 1 / factor, 1 / factor})};
}

}  // namespace nr
