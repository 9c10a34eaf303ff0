// Joins the parts of a render that was split into shards.
#pragma once

#include <filesystem>
#include <vector>

#include "base/diagnostic.h"

namespace nr {

/// Returns the files written. Fails, before it writes any, unless the parts are one whole job.
std::vector<std::filesystem::path> merge_parts(const std::vector<std::filesystem::path>& paths,
                                               const std::filesystem::path& output,
                                               Diagnostics& diagnostics);

}  // namespace nr
