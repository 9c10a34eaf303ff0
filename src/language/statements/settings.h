#pragma once

#include "language/expressions/calculator.h"
#include "scene/scene.h"

namespace nr {

/// Reads all the `Settings` blocks as one layer, in which a field may stand only once.
Settings read_settings(const Declarations& declarations, Calculator& calculator,
                       Reporter& reporter);

}  // namespace nr
