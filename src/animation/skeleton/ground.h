// Which way is up. No motion capture format says, and some tools save with z up.
#pragma once

#include "animation/skeleton/skeleton.h"

namespace nr {

/// No turn, unless the figure stands along z on the plane z = 0: then the turn that takes z to y.
Quaternion ground_from_skeleton(const Skeleton& skeleton, const Clip& clip);

}  // namespace nr
