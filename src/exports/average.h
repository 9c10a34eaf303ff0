// Stand-ins for the materials that a format lacks.
#pragma once

#include "scene/materials/material.h"

namespace nr {

/// Returns the diffuse colour where the material's texture has this texel.
Color diffuse_under(Color texel, const Phong& phong);

/// Returns the one material that looks most like it from afar. It has no texture.
Phong averaged(const Material& material);

}  // namespace nr
