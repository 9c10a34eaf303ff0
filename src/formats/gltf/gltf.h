// Reads glTF 2.0, as text or binary. A GltfDocument parses the file, and the stages of parts.h fill
// a Model from it, taking numbers through accessor.h and looks through material.h.
#pragma once

#include "animation/skeleton/model.h"
#include "formats/files.h"

namespace nr {

struct GltfFile {
  Model model;
  std::vector<Diagnostic> warnings;
};

/// The model's colours are made to look the same in a picture of either encoding. Throws a Failure.
GltfFile read_gltf(const std::filesystem::path& path, Encoding encoding, Files& files);

}  // namespace nr
