#pragma once

#include "export/facets.h"
#include "export/molds.h"

namespace nr {

/// Every vertex lies on the true surface, and has the tracer's texture coordinates.
Facets tessellate(const Mold& mold);

}  // namespace nr
