#pragma once

#include "courses/export/geometry/facets.h"
#include "courses/export/geometry/prototypes.h"

namespace nr {

/// Every vertex lies on the true surface, and has the tracer's texture coordinates.
Facets tessellate(const Prototype& prototype);

}  // namespace nr
