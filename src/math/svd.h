#pragma once

#include "math/affine.h"

namespace nr {

/// A matrix is `straight` times the inverse of `turn`, as in the singular value decomposition.
struct Unsheared {
  Affine straight;  ///< Its columns are at right angles.
  Affine turn;      ///< This is the identity for a matrix with no shear.
};

/// The matrix may be singular.
Unsheared unsheared(const Affine& matrix);

}  // namespace nr
