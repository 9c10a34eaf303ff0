// Reads glTF 2.0, as text or binary. A GltfDocument parses the file, and the stages of parts.h fill
// a Model from it, taking numbers through accessor.h and looks through material.h.
#pragma once

#include "formats/model_file.h"
#include "math/angle.h"

namespace nr {

/// So many lux light a white surface fully, in Blender's files and in nestray's. Blender's exporter
/// counts 683 lumens to the watt, and Blender shows pi watts a square metre as white.
constexpr double kLuxOfWhite = 683 * kPi;

/// The model's colours are made to look the same in a picture of either encoding. Throws a Failure.
ModelFile read_gltf(const std::filesystem::path& path, Encoding encoding, Files& files);

}  // namespace nr
