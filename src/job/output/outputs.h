// The pictures that a job asks for, and how each is drawn.
#pragma once

#include <filesystem>
#include <vector>

#include "base/diagnostic.h"
#include "editions/scene.h"
#include "job/job.h"
#include "render/render.h"

namespace nr {

enum class OutputKind { Colors, Depths, Normals, SampleDiagram, FilterDiagram };

struct Output {
  OutputKind kind = OutputKind::Colors;
  std::filesystem::path path;  ///< The name may hold `####`.
  bool is_named = true;        ///< The user gave the path.
};

std::vector<Output> outputs_of(const Job& job);

/// One frame, ready for rays.
struct Shot {
  const Job& job;
  const Scene& scene;
  const View& view;
};

Rendered draw_output(const Output& output, const Shot& shot, Diagnostics& diagnostics,
                     const Progress& progress = {});

}  // namespace nr
