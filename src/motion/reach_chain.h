// The anatomy of one goal's chain. A step is a place in the goal's path.
#pragma once

#include "motion/reach_rig.h"

namespace nr::ik {

/// A length that counts as none, in the rig's units.
constexpr double kNoLength = 1e-7;

/// The pivot at this step, or past the path's end the effector.
Point corner_of(const Goal& goal, std::size_t step, const Posture& posture);

/// The first step that carries no other goal. It may be past the path's end.
std::size_t first_own_step(const Rig& rig, const Goal& goal);

/// The last step whose pivot no turn from `first` on can move: a pedestal is no part of a limb.
/// `posture` has velocities.
std::size_t last_still_step(const Goal& goal, std::size_t first, const Posture& posture);

/// Whether this step is the last of three turns about one point.
bool ends_ball_joint(const Rig& rig, const Goal& goal, std::size_t step, const Posture& posture);

}  // namespace nr::ik
