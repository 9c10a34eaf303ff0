// Runs a render: loads, renders and writes a still, or each frame in turn.
#pragma once

#include <vector>

#include "job/load.h"
#include "render/render.h"

namespace nr {

/// How a front end hears of a job while it runs. Any of them may be empty.
struct Listener {
  std::function<void()> on_warnings;  ///< The diagnostics may hold new ones to show.
  std::function<void()> on_start;     ///< The first rays are about to be traced.
  Progress on_progress;               ///< It hears what share of all the frames is done.
};

/// Each stage is timed in seconds.
struct Timings {
  double load = 0;
  double build = 0;
  double trace = 0;
  double write = 0;
};

struct RenderReport {
  Scene scene;  ///< The scene and the view are the last frame's, or empty if all were skipped.
  View view;
  RayCounts rays;
  Timings timings;
  Timings first_frame;  ///< These times are also counted in `timings`.
  std::size_t frames = 0;
  std::size_t skipped = 0;  ///< Frames whose files were already there.
  std::vector<std::filesystem::path> written;
};

/// Writes every file that the job names. On a Failure, only the pictures of earlier frames stay.
RenderReport run_render(const Job& job, Files& files, Diagnostics& diagnostics,
                        const Listener& listener = {});

}  // namespace nr
