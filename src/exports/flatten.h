#pragma once

#include "exports/geometries.h"

namespace nr {

/// Lists every shape that is drawn at or below some children, in their parent's frame and in
/// written order. Each child has its material already.
std::vector<PlacedGeometry> flatten(std::span<const Child> children, Geometries& geometries);

/// Fails if an export would place too many shapes. `span` is one of them.
void check_exported_copies(std::size_t count, const Span& span);

}  // namespace nr
