// Swivels a limb about its chord as one piece, so that half a turn either way gives the same pose.
#pragma once

#include "animation/ik/rig.h"

namespace nr::ik {

/// Turns the limb that starts at the step `root` by `turn`, a rotation in the rig's frame, as far
/// as the limits allow. A limb with a hinge and no ball joint at its root cannot, and is left
/// alone.
void swivel_limb(const Rig& rig, const Goal& goal, std::size_t root, const Quaternion& turn,
                 Values& values);

}  // namespace nr::ik
