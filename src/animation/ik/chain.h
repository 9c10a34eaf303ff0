// The anatomy of one goal's chain, and angles at its joints. A step is a place in the goal's path.
#pragma once

#include "animation/ik/rig.h"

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

/// The step about whose pivot the goal's own limb swings. `posture` has velocities.
std::size_t own_root_step(const Rig& rig, const Goal& goal, const Posture& posture);

/// Whether this step is the last of three turns about one point.
bool ends_ball_joint(const Rig& rig, const Goal& goal, std::size_t step, const Posture& posture);

/// Takes a vector from the rig's frame to a link's, where its turn is a true rotation.
Vector in_frame_of(const Placed& link, Vector v);

/// Radians about a unit axis. None if either vector lies along it.
std::optional<double> angle_about(Vector axis, Vector from, Vector to);

/// The least turn from one direction to another, as its axis times its angle in radians. Zero if
/// they lie on one line.
Vector swing_between(Vector from, Vector to);

/// The same turn the short way round, or the long way if only that is within the limits.
double wound_into_limits(const Link& link, double angle);

}  // namespace nr::ik
