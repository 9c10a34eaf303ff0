// glTF 2.0, as text or as one binary file.
#pragma once

#include "animation/skeleton/model.h"
#include "formats/files.h"

namespace nr {

struct GltfFile {
  Model model;
  std::vector<Diagnostic> warnings;
};

/// Its colours are made to look the same in a picture of either encoding. Throws a Failure.
GltfFile read_gltf(const std::filesystem::path& path, Encoding encoding, Files& files);

}  // namespace nr
