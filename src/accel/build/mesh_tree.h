#pragma once

#include "accel/aggregate.h"

namespace nr {

/// Builds the BVH, the blocks and the facets of a mesh's aggregate.
void build_mesh_tree(Aggregate& aggregate);

}  // namespace nr
