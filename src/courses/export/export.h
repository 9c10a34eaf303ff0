// A scene in a course's plain grammar:
//
//   graph -> expansion -> plain scene (objects, materials, stage) -> text, and files beside it
#pragma once

#include <filesystem>
#include <vector>

#include "base/diagnostic.h"
#include "courses/export/dialect.h"
#include "editions/scene.h"
#include "exports/side_files.h"
#include "job/job.h"

namespace nr {

struct Export {
  std::vector<ExportedFile> files;  ///< The scene's own is the last.
  std::size_t objects = 0;
  std::vector<std::string> flags;  ///< To draw it with, as the course spells them.
};

/// Prepares the job's output, or else SCENE-EDITION.txt in the working directory. It writes
/// nothing. What the course cannot express goes to `diagnostics`, as warnings. `inputs` are the
/// files that the scene names.
Export make_export(const Job& job, const Scene& scene,
                   const std::vector<std::filesystem::path>& inputs, const Dialect& dialect,
                   Diagnostics& diagnostics);

}  // namespace nr
