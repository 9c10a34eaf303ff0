// Leads a rig from its written pose to near its goals, smoothly as a function of those goals.
//
// The pose nearest to the written one would not do: a chain that must fold can buckle several ways,
// and the nearest of them changes abruptly as the target moves. So each effector is led along a
// route instead, by a fixed number of damped least-squares steps, each the least motion that
// follows it. The route goes in or out to the target's distance, swings round to the target,
// swivels to the pole, and turns to the orientation.
#pragma once

#include "animation/ik/descent.h"

namespace nr::ik {

struct Guided {
  Values values;  ///< Where the route ended.
  Values prior;   ///< What stands in for the written pose: the same, less any nudges.
};

Guided guided_pose(const Rig& rig, Errors& errors, Descent& descent);

}  // namespace nr::ik
