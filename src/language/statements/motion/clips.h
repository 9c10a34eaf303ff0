// The `Clip` blocks of a `Skeleton`.
#pragma once

#include <vector>

#include "language/assets.h"
#include "language/statements/fields.h"

namespace nr {

/// The base first, and then those laid over it.
std::vector<Playing> read_clips(Fields& skeleton, const SkeletonFile& file, Assets& assets);

}  // namespace nr
