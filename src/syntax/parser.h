#pragma once

#include <memory>

#include "base/diagnostic.h"
#include "syntax/tree.h"

namespace nr {

/// Parses a scene file. It reports each error and goes on, so the tree may be damaged.
Tree parse(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics);

}  // namespace nr
