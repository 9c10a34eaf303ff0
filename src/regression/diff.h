// `nestray diff` compares two pictures, or two folders of them.
#pragma once

#include "base/diagnostic.h"
#include "inspect/difference.h"
#include "job/job.h"

namespace nr {

struct DiffRequest {
  Tolerance tolerance;
  std::optional<std::filesystem::path> heat_map;  ///< This is a folder if two folders are compared.
  std::optional<Job> scene;                       ///< The second picture shows this scene.
};

bool is_picture_name(const std::filesystem::path& path);

/// Writes the heat map, if one is asked for and the sizes are equal. Fails on an unreadable file.
Difference diff_pictures(const std::filesystem::path& a, const std::filesystem::path& b,
                         const DiffRequest& request, Diagnostics& diagnostics);

struct NamedDifference {
  std::string name;
  Difference difference;
};

/// Pairs the pictures at any depth by name, and then by name without its ending. A picture on one
/// side only is a difference. One that cannot be read is an error in `diagnostics`.
std::vector<NamedDifference> diff_folders(const std::filesystem::path& a,
                                          const std::filesystem::path& b,
                                          const DiffRequest& request, Diagnostics& diagnostics);

}  // namespace nr
