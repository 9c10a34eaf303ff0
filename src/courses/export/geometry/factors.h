// Any matrix as the steps that every course has. Their own matrix steps disagree on rows and
// columns and on the side they multiply from, and gloo has none.
#pragma once

#include "math/affine.h"

namespace nr {

/// The product translation * outer_turn * scale * inner_turn.
struct Factors {
  Vector translation;
  Vector outer_turn;      ///< Degrees: ZRotate z * YRotate y * XRotate x.
  Vector scale{1, 1, 1};  ///< One is negative in a mirror.
  Vector inner_turn;      ///< This is zero unless the matrix shears.

  bool operator==(const Factors&) const = default;
};

/// The matrix may be singular.
Factors factors_of(const Affine& matrix);

inline bool is_mirror(const Affine& matrix) {
  return dot(unit(matrix.rows[0]), cross(unit(matrix.rows[1]), unit(matrix.rows[2]))) < 0;
}

}  // namespace nr
