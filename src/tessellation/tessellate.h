// Exact shapes as triangles, for the formats that have nothing else. A shape is a standard
// `Prototype` under a matrix, so that all its copies share one list of `Facets`. `solids.h` cuts
// such triangles against each other.
#pragma once

#include "tessellation/facets.h"
#include "tessellation/prototypes.h"

namespace nr {

/// Every vertex lies on the true surface, and has the tracer's texture coordinates. A circle has
/// 64 times `fineness` sides.
Facets tessellate(const Prototype& prototype, int fineness = 1);

/// Returns the same triangles under a matrix, with a normal at each corner.
MeshShape mesh_of(const Prototype& prototype, const Affine& outer_from_prototype = {},
                  int fineness = 1);

}  // namespace nr
