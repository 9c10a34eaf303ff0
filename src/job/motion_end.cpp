#include "job/motion_end.h"

#include "job/load.h"

namespace nr {

MotionEnd follow_motion(const Job& job, const Scene& at_start, double fps) {
  // A scene that still moves after this many probes repeats itself, as under `time % 2`.
  constexpr int kMostProbes = 32;
  MotionEnd end = at_start.motion_end;
  if (at_start.settings.duration || end.of_others <= job.inputs.time) {
    return end;
  }
  // The job's own evaluator would not repeat a warning that it gave here.
  Files files;
  Diagnostics unheard;
  const auto evaluator = open_source(at_start.sources.front(), job, files, unheard);
  const double frame = 1 / fps;
  double earlier = job.inputs.time;
  Inputs inputs = job.inputs;
  inputs.time = end.of_others + frame;
  for (int probe = 0; probe < kMostProbes; ++probe) {
    MotionEnd later;
    try {
      later = evaluator->evaluate(inputs, unheard).motion_end;
    } catch (const Failure&) {
      return end;  // A scene need not hold past its end.
    }
    const double left = later.of_others - inputs.time;
    if (left < -1e-6 * frame) {
      return end;
    }
    // Under a slower clock the end recedes steadily, which tells the clock's speed.
    const double speed = 1 - (later.of_others - end.of_others) / (inputs.time - earlier);
    earlier = inputs.time;
    end = later;
    inputs.time += speed > 1e-3 && left > 1e-6 * frame ? left / speed : left + frame;
  }
  return at_start.motion_end;
}

}  // namespace nr
