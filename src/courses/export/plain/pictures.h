// Textures and cube maps, written anew in the one format that a course reads.
#pragma once

#include <string>

#include "courses/export/translation.h"
#include "image/cube_map.h"
#include "scene/materials/material.h"

namespace nr {

/// The bytes of its texture's file. In the courses a texel replaces the diffuse colour, so that
/// colour is multiplied in.
std::string texture_bytes(const Phong& phong, const Span& at, const Translation& translation);

/// Returns the folder's path, as the scene must write it.
std::string add_cube_map(const CubeMap& cube_map, const Span& at, const Translation& translation);

/// The mean of its six faces.
Color mean_sky(const CubeMap& cube_map);

}  // namespace nr
