#pragma once

#include <span>

#include "formats/obj/chunks.h"
#include "scene/shapes/mesh.h"

namespace nr {

/// Turns the colours that an OBJ file's `v` lines gave, as shares or as bytes, into light, and
/// gives every face a material that shows them. Does nothing for a mesh with none.
void apply_vertex_colors(Mesh& mesh, std::span<const SeventhNumber> sevenths, Encoding encoding);

}  // namespace nr
