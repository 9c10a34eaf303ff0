// Rotations as unit quaternions. q and -q are the same rotation.
#pragma once

#include "math/affine.h"

namespace nr {

/// Right-handed, about a unit vector.
Quaternion turn_about(Vector unit_axis, double degrees);
/// The matrix's columns are at right angles, of length 1, and right-handed.
Quaternion quaternion_of(const Affine& rotation);

/// `b` acts first, as with matrices.
Quaternion operator*(const Quaternion& a, const Quaternion& b);
Vector operator*(const Quaternion& q, Vector v);
Quaternion inverse(const Quaternion& q);

/// The axis times the angle in radians, the short way round.
Vector rotation_vector(const Quaternion& q);
Quaternion from_rotation_vector(Vector radians_about);

/// Blends at an even speed, the short way round (Shoemake 1985).
Quaternion slerp(const Quaternion& from, const Quaternion& to, double share);
/// Blends along the same arc, but faster in the middle.
Quaternion lerp(const Quaternion& from, const Quaternion& to, double share);

}  // namespace nr
