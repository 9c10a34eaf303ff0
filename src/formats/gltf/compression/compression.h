#pragma once

#include "formats/gltf/document.h"

namespace nr {

/// Gives each bufferView that meshopt compressed, and each primitive that Draco did, plain buffers,
/// so that later stages see an ordinary file. `parsed` is the document's own.
void decompress_gltf(GltfDocument& document, tinygltf::Model& parsed);

}  // namespace nr
