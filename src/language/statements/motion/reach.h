// Reads and solves `Reach` blocks. Nodes are immutable, so those on the way to an effector are
// copied, and other uses of a definition stay as they were.
#pragma once

#include <optional>

#include "animation/ik/ik.h"
#include "language/statements/fields.h"

namespace nr {

/// A request waits for the end of its group, since the nodes that it names may follow it.
struct ReachRequest {
  Statement statement;
  Statement effector;
  IkGoal goal;  ///< The goal is in the group's frame, and its Dof is not known yet.
  Dependencies dependencies = 0;
};

/// Returns none after an error.
std::optional<ReachRequest> read_reach(Fields fields);

/// Returns the children, with their joints turned so that each effector is at its target.
std::vector<Child> posed(std::span<const Child> children, std::span<const ReachRequest> requests,
                         double time, Reporter& reporter);

}  // namespace nr
