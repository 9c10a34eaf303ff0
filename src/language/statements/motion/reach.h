// A `Reach` block, and the way from its group to its effector.
#pragma once

#include <optional>

#include "animation/ik/ik.h"
#include "language/statements/fields.h"
#include "scene/graph/walk.h"

namespace nr {

/// It waits for the end of its group, since the nodes that it names may follow it.
struct ReachRequest {
  Statement statement;
  Statement effector;
  IkGoal goal;  ///< This is in the group's frame. Its last degree of freedom is not known yet.
  Dependencies dependencies = 0;
};

/// Returns none after an error.
std::optional<ReachRequest> read_reach(Fields fields);

struct Limb {
  Route route;  ///< This leads from the group to the effector.
  /// The position on the route of the first Joint that may move.
  std::size_t first_joint = 0;
};

/// Returns none after an error.
std::optional<Limb> find_limb(const ReachRequest& request, const Node& group, Reporter& reporter);

/// The node that each step of the route leads to.
std::vector<const Node*> nodes_on(const Node& top, const Route& route);

}  // namespace nr
