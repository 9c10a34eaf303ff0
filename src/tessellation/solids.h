#pragma once

#include "scene/graph/node.h"

namespace nr {

/// Returns the graph with each solid replaced by a group of meshes, one for each material. Lights,
/// cameras and landmarks in a solid stay. It fails, naming the solid, for one that has no bounds,
/// takes too many triangles, or is finer than its shapes' facets.
NodePtr with_solids_as_meshes(const NodePtr& root);

}  // namespace nr
