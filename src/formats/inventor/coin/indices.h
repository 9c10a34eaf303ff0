#pragma once

#include "formats/inventor/coin/sources.h"

class SoCallbackAction;

namespace nr::coin {

/// Refuses a shape that needs more points, normals or texture coordinates than it has, since Coin
/// would read past their ends. The action holds the state just before the shape.
void check_indices(SoNode& shape, SoCallbackAction& action, const Sources& sources);

/// Does the same for a VRML 2 shape, which needs no state.
void check_vrml_indices(SoNode& shape, const Sources& sources);

}  // namespace nr::coin
