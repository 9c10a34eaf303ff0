// Solving a block's `Reach`es. Nodes are immutable, so those on the way to an effector are copied,
// and other uses of a definition stay as they were.
#pragma once

#include <span>
#include <vector>

#include "language/statements/motion/reach.h"
#include "scene/graph/node.h"

namespace nr {

/// Returns the children, with their joints turned so that each effector is at its target.
std::vector<Child> posed(std::span<const Child> children, std::span<const ReachRequest> requests,
                         double time, Reporter& reporter);

}  // namespace nr
