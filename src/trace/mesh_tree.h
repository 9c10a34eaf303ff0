#pragma once

#include "trace/level.h"

namespace nr {

/// Builds the BVH, the blocks and the facets of a mesh's level.
void build_mesh_tree(Level& level);

}  // namespace nr
