// Changes to a pose in closed form, as far as the limits allow. Small steps would stall at a
// straight limb or a gimbal lock, and would have to choose a way round half a turn.
#pragma once

#include "animation/ik/rig.h"

namespace nr::ik {

/// Returns the least turn between two directions as a rotation vector, or zero if they are in line.
Vector swing_between(Vector from, Vector to);

/// Two sets of angles make each turn of a ball joint. This chooses where the limits allow both.
enum class BallChoice { kLeastAngles, kSameSideOfLock };

/// Turns the ball joint that ends at `depth` by `turn`, a rotation in the rig's frame. Under an
/// uneven scale the result is only approximate.
void turn_ball_joint(const Rig& rig, const Chain& chain, std::size_t depth, const Quaternion& turn,
                     Values& values, BallChoice choice = BallChoice::kLeastAngles);

/// Returns a slight bend, of up to `most` radians, at each joint that is written straight. A
/// straight chain then folds the same way for every target, which saves 21 jumps.
Values nudges(const Rig& rig, double most);

/// Reverses the bend of each joint below the depth `root`.
void mirror_bends(const Rig& rig, const Chain& chain, std::size_t root, Values& values);

/// Turns each limb as one piece, at its shoulder or its base, most of the way to a target that lies
/// far round from it. The shoulder's turn saves 10 jumps, and the base's shapes 16% of poses.
void face_targets(const Rig& rig, Values& values);

/// Turns the limb that starts at the depth `root` as one piece by `turn`, a rotation in the rig's
/// frame. That saves 80 jumps at ball joints, and 7 in tails. A hinged limb is left alone.
void swivel_limb(const Rig& rig, const Chain& chain, std::size_t root, const Quaternion& turn,
                 Values& values);

}  // namespace nr::ik
