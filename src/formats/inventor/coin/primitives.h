// Keeps spheres, cubes, cones and cylinders exact.
#pragma once

#include "formats/inventor/coin/facets.h"

namespace nr::coin {

struct PaintedPrimitive {
  InventorPrimitive primitive;
  Paint paint;
};

/// Returns none for another shape, and for a cube of several colours. `facets` are the shape's own,
/// and show which of its parts are drawn, and in what paint.
std::vector<PaintedPrimitive> primitives_of(SoNode& shape, const Facets& facets);

}  // namespace nr::coin
