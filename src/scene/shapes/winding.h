#pragma once

#include "scene/shapes/mesh.h"

namespace nr {

/// Turns the triangles of a closed mesh to face out, and leaves an open one alone. Each shell
/// follows most of its triangles, and then all turn if they hold a negative volume. So a shell that
/// runs against a larger one stays a cavity. The mesh has bounds, and no normals or uvs yet.
void wind_outward(Mesh& mesh);

}  // namespace nr
