// Moving a figure over the ground, which is the plane of x and z.
#pragma once

#include "animation/skeleton/skeleton.h"

namespace nr {

/// `inner`, which is given in the frame of `outer`, in the frame that `outer` is given in.
BonePlace placed_in(const BonePlace& outer, const BonePlace& inner);

/// A turn about y, and then a level shift.
struct Carry {
  double turn = 0;  ///< In radians.
  Vector shift;
};

BonePlace operator*(const Carry& carry, const BonePlace& place);
/// `b` acts first.
Carry operator*(const Carry& a, const Carry& b);
/// `times` is a whole number. The cost does not depend on it.
Carry repeated(const Carry& step, double times);

/// Turns by `turn`, and brings `from` straight above or below `to`.
Carry carry_onto(Vector from, Vector to, double turn);

/// The turn about y, in radians, that brings `from` nearest to `to`. It needs no "forward" axis, so
/// it holds for any rest orientation, and for a figure that lies down.
double heading_change(const Quaternion& from, const Quaternion& to);

}  // namespace nr
