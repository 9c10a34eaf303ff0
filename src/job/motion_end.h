#pragma once

#include "editions/scene.h"
#include "job/job.h"

namespace nr {

/// Follows the scene from the job's start until it has come to rest. One moment of a scene knows
/// only the keys in its own branches, and takes every clock to run at the scene's speed.
MotionEnd follow_motion(const Job& job, const Scene& at_start, double fps);

}  // namespace nr
