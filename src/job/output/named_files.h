#pragma once

#include <filesystem>
#include <vector>

#include "formats/files.h"
#include "scene/scene.h"

namespace nr {

/// Returns the files that the scene reads at any time and with any parameters: those in `files`,
/// and those that it names in branches that did not run.
std::vector<std::filesystem::path> named_files(const Scene& scene, const Files& files);

}  // namespace nr
