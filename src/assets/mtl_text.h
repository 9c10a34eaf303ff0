#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace nr {

struct RewordedMtl {
  std::string text;
  /// The text calls each material by its index here: newer tinyobjloaders cut a name at a space.
  std::vector<std::string> names;
};

/// An MTL file as modelling tools write it, reworded so that tinyobjloader reads what they meant.
RewordedMtl reworded_mtl(const SourceFile& file, Diagnostics& warnings);

}  // namespace nr
