// A scene's graph as a program with a mistake would read it.
#pragma once

#include "scene/graph/node.h"

namespace nr {

NodePtr with_inverse_matrices(const NodePtr& root);
NodePtr with_inverse_indices(const NodePtr& root);

/// The outermost matrix acts first. That cannot be shared, so a very large graph stays as it is.
NodePtr with_nesting_reversed(const NodePtr& root);

}  // namespace nr
