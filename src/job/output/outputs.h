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

/// Returns the format of the bytes that show a scene's colours under these settings.
PixelFormat pixel_format_of(const Settings& settings, const View& view);

/// Says whether a picture, a movie or a part of this name holds floats.
bool is_float_output(const std::filesystem::path& path);

/// A shard of the tiles gets a picture that is zero elsewhere. It cannot denoise them, so under
/// `denoise` it gets the noisy picture with its guides.
Rendered draw_output(const Output& output, const Shot& shot, Diagnostics& diagnostics,
                     const Progress& progress = {});

}  // namespace nr
