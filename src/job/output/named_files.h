#pragma once

#include <filesystem>
#include <vector>

#include "editions/scene.h"
#include "formats/files.h"

namespace nr {

/// Returns the files that the scene reads at any time and with any parameters: those in `files`,
/// and those that it names in branches that did not run.
std::vector<std::filesystem::path> named_files(const Scene& scene, const Files& files);

}  // namespace nr
