// Load, render, write.
#pragma once

#include <vector>

#include "job/load.h"
#include "render/render.h"

namespace nr {

/// How a front end hears of a job while it runs. Any of them may be empty.
struct Listener {
  std::function<void()> on_warnings;  ///< The diagnostics may hold new ones to show.
  Progress on_progress;
};

struct Timings {
  // Seconds.
  double load = 0;
  double build = 0;
  double trace = 0;
  double write = 0;
};

struct RenderReport {
  Scene scene;
  View view;
  RayCounts rays;
  Timings timings;

  std::vector<std::filesystem::path> written;
};

/// Writes every file that the job names, or on a Failure none of them.
RenderReport run_render(const Job& job, Files& files, Diagnostics& diagnostics,
                        const Listener& listener = {});

/// The job's main picture, for a file of this name, with nothing written.
Rendered render_main_picture(const Job& job, const Scene& scene, const View& view,
                             const std::filesystem::path& name, Diagnostics& diagnostics,
                             const Progress& progress = {});

}  // namespace nr
