// Root motion: moving a figure over the ground, which is the plane of x and z.
#pragma once

#include "animation/skeleton/skeleton.h"

namespace nr {

/// Returns `inner`, which is given in the frame of `outer`, in the frame that `outer` is given in.
BonePlace placed_in(const BonePlace& outer, const BonePlace& inner);

/// A carry is a turn about y, and then a level shift.
struct Carry {
  double turn = 0;  ///< The turn is in radians.
  Vector shift;
};

BonePlace operator*(const Carry& carry, const BonePlace& place);
/// The carry `b` acts first.
Carry operator*(const Carry& a, const Carry& b);
/// Returns `step` done a whole number of times, at a cost that does not depend on the number.
Carry repeated(const Carry& step, double times);

/// Returns the carry that turns by `turn`, and brings `from` straight above or below `to`.
Carry carry_onto(Vector from, Vector to, double turn);

/// Returns the turn about y, in radians, that brings `from` nearest to `to`. It needs no "forward"
/// axis, so it holds for any rest orientation, and for a figure that lies down.
double heading_change(const Quaternion& from, const Quaternion& to);

}  // namespace nr
