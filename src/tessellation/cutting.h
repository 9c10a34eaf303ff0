// Cuts a triangle wherever other triangles cross it.
#pragma once

#include <span>
#include <vector>

#include "scene/shapes/triangle.h"

namespace nr {

/// Its corners run round a convex polygon.
using ConvexPolygon = std::vector<Point>;

/// Returns pieces of the triangle, none of which a cutter crosses. They run the same way round as
/// it does. Points that are within `tolerance` of a plane lie in it.
std::vector<ConvexPolygon> cut_triangle(const Triangle& triangle, std::span<const Triangle> cutters,
                                        double tolerance);

}  // namespace nr
