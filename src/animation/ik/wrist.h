// A limb that ends in a ball joint is two problems: the arm places the wrist, and the wrist turns
// the hand (Pieper 1968). Solved as one, the elbow would dodge whenever the wrist neared its lock.
#pragma once

#include "animation/ik/errors.h"

namespace nr::ik {

/// None if no goal has both an orientation and such a wrist, or if some goal is then not met.
std::optional<Values> pose_by_wrists(const Rig& rig, Errors& errors);

}  // namespace nr::ik
