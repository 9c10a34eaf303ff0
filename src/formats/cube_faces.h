#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "formats/files.h"
#include "image/cube_map.h"

namespace nr {

/// Finds the faces in the folder `written` in the file `named_in`, in the order of kCubeFaces, and
/// with any picture's ending. It stops at the first that is missing.
std::vector<FoundFile> find_cube_faces(std::string_view written,
                                       const std::filesystem::path& named_in);

/// Reads the cube map whose folder is `written` at `folder`. Fails if a face is missing or broken.
CubeMap read_cube_map(std::string_view written, const Span& folder, Encoding encoding, Files& files,
                      Diagnostics& warnings);

}  // namespace nr
