// Reads and solves `Reach` blocks.
#pragma once

#include <optional>

#include "animation/ik/ik.h"
#include "language/statements/fields.h"
#include "language/statements/motion/pose.h"

namespace nr {

/// A request waits for the end of its group, since the nodes that it names may follow it.
struct ReachRequest {
  Statement statement;
  WrittenText effector;
  std::optional<WrittenText> from;
  IkGoal goal;  ///< The goal is in the group's frame, and its Dof is not known yet.
  Dependencies dependencies = 0;
  int reference = -1;  ///< If it is pending, it waits for this reference.
};

/// Returns none after an error, or if it is not even known yet which nodes it names.
std::optional<ReachRequest> read_reach(Fields& fields);

/// What one request does to its group.
struct ReachResult {
  const ReachRequest* request = nullptr;
  /// This leads to the effector. There is none while the nodes that it names are not all made.
  std::optional<Route> route = std::nullopt;
  JointPose pose = {};
};

/// Finds how the joints below `group` must turn so that each effector is at its target. A request
/// with an error has no result.
std::vector<ReachResult> solve_reaches(const Node& group, std::span<const ReachRequest> requests,
                                       double time, Reporter& reporter);

}  // namespace nr
