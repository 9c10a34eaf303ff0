// Triangles as the courses' OBJ readers take them.
#pragma once

#include <string>

#include "tessellation/facets.h"

namespace nr {

/// How a face names a corner: `a`, `a/t` or `a//n`.
enum class CornerStyle { Bare, WithUv, WithNormal };

/// Writes OBJ with no comment and no group, and all vertices first. `scale` multiplies them.
std::string obj_text(const Facets& facets, CornerStyle style, double scale);

}  // namespace nr
