// The best pose of a rig: from the written one if that leads to it, or else from seeded restarts.
#pragma once

#include "animation/ik/errors.h"

namespace nr::ik {

/// An error under this counts as met: in the rig's sizes, or in radians.
constexpr double kMet = 1e-7;

/// Leaves `errors` measured at the result.
Values best_pose(const Rig& rig, Errors& errors);

}  // namespace nr::ik
