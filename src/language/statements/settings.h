#pragma once

#include "language/expressions/calculator.h"
#include "scene/scene.h"

namespace nr {

/// All the `Settings` blocks together. A field may stand in only one of them.
Settings read_settings(const Declarations& declarations, Calculator& calculator,
                       Reporter& reporter);

}  // namespace nr
