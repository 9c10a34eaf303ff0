// The solver's first guess, by continuation from the written pose. It is smooth in the goals.
//
// The pose nearest to the written one would not do: a chain that must fold can buckle several ways,
// and the nearest of them changes abruptly as the target moves. So each effector is led along a
// route instead, by a fixed number of damped least-squares steps, each the least motion that
// follows it. The route goes in or out to the target's distance, swings round to the target,
// swivels to the pole, and turns to the orientation. All this saves 105 jumps.
#pragma once

#include "animation/ik/descent.h"

namespace nr::ik {

struct Guess {
  Values values;  ///< The route ended at this pose.
  Values prior;   ///< The same pose, less any nudges, stands in for the written one.
};

Guess guided_guess(const Rig& rig, Tasks& tasks, Descent& descent);

}  // namespace nr::ik
