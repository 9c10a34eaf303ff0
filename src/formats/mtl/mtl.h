#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/files.h"
#include "scene/materials/material.h"

namespace nr {

/// Reads the MTL files that the `mtllib` lines at `libraries` name. What is missing is only a
/// warning, since a mesh can be drawn without it. `encoding` is that of the textures.
std::map<std::string, MaterialPtr> read_mtl_libraries(const std::vector<Span>& libraries,
                                                      Encoding encoding, Files& files,
                                                      Diagnostics& warnings);

}  // namespace nr
