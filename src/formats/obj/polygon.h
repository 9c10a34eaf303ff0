#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "math/vector.h"

namespace nr {

/// Triangles that cover a polygon, convex or not, as indices into `corners`, with its winding.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Point> corners);

}  // namespace nr
