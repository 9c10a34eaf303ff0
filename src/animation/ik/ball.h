// Turns a ball joint in closed form. Small steps would stall or stray near its gimbal lock.
#pragma once

#include "animation/ik/rig.h"

namespace nr::ik {

/// Which to take of the two sets of angles that make a turn, where the limits allow both.
enum class BallChoice { kLeastAngles, kSameSideOfLock };

/// Turns all that the ball joint ending at `step` carries by `turn`, a rotation in the rig's frame,
/// as far as the limits allow. `posture` is that of `values`, with velocities. Under an uneven
/// scale it is only approximate.
void turn_ball_joint(const Rig& rig, const Goal& goal, std::size_t step, const Posture& posture,
                     const Quaternion& turn, Values& values,
                     BallChoice choice = BallChoice::kLeastAngles);

}  // namespace nr::ik
