#pragma once

#include <string>

#include "base/diagnostic.h"

namespace nr {

/// An MTL file as modelling tools write it, reworded so that tinyobjloader reads what they meant.
std::string reworded_mtl(const SourceFile& file, Diagnostics& warnings);

}  // namespace nr
