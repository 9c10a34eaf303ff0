#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "math/vector.h"

namespace nr {

/// Returns triangles that cover a polygon, convex or not, as indices into `corners`, wound alike.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Point> corners);

}  // namespace nr
