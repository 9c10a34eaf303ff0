// Load, render, write: once, or for each frame.
#pragma once

#include <vector>

#include "job/load.h"
#include "render/render.h"

namespace nr {

/// How a front end hears of a job while it runs. Any of them may be empty.
struct Listener {
  std::function<void()> on_warnings;  ///< The diagnostics may hold new ones to show.
  std::function<void()> on_start;     ///< The first rays are about to be traced.
  Progress on_progress;               ///< Of the whole run.
};

struct Timings {
  // Seconds.
  double load = 0;
  double build = 0;
  double trace = 0;
  double write = 0;
};

struct RenderReport {
  Scene scene;  ///< Of the last frame, as is the view. Both are empty if every frame was skipped.
  View view;
  RayCounts rays;
  Timings timings;
  Timings first_frame;  ///< Its part of `timings`.
  std::size_t frames = 0;
  std::size_t skipped = 0;  ///< Frames whose files were already there.
  std::vector<std::filesystem::path> written;
};

/// Writes every file that the job names. On a Failure, only the pictures of earlier frames stay.
RenderReport run_render(const Job& job, Files& files, Diagnostics& diagnostics,
                        const Listener& listener = {});

}  // namespace nr
