// The poses that a search sets out from, all within the limits.
#pragma once

#include "animation/ik/rig.h"

namespace nr::ik {

/// A slight bend, of up to `most` radians, at each joint that is written straight. A straight chain
/// would not know which way to fold, and with this it folds the same way for every target.
Values nudges(const Rig& rig, double most);

/// Reverses the bend of each joint after the step `root` of a goal's path.
void mirror_bends(const Rig& rig, const Goal& goal, std::size_t root, Values& values);

/// Turns a limb as one piece, at its shoulder or its base, most of the way to a target that lies
/// far round from it.
void face_targets(const Rig& rig, Values& values);

/// Restart number `start`, from 1.
Values seeded_pose(const Rig& rig, int start);

}  // namespace nr::ik
