#pragma once

#include "math/affine.h"

namespace nr {

/// Returns the rotation V for which the columns of `matrix` V are at right angles, as in the
/// singular value decomposition. It is the identity for a matrix with no shear, which may be
/// singular.
Affine unshearing_turn(const Affine& matrix);

}  // namespace nr
