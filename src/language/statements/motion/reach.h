// Reads a `Reach` block. posing.h solves it.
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

}  // namespace nr
