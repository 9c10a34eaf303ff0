// Which joints or bones a `Reach` may turn.
#pragma once

#include "language/statements/motion/reach.h"
#include "scene/graph/name_index.h"

namespace nr {

/// Returns the route to the node at this position of a longer one.
inline Route route_until(const Route& route, std::size_t position) {
  return {route.begin(), route.begin() + static_cast<std::ptrdiff_t>(position) + 1};
}

struct IkChain {
  const ReachRequest* request;
  Route route;                     ///< The route leads from the group to the effector.
  std::vector<std::size_t> loose;  ///< The nodes that may turn have these positions on the route.

  Route root() const { return route_until(route, loose.front()); }
};

/// Returns none after an error. `index` serves the request's paths.
std::optional<IkChain> find_chain(const ReachRequest& request, const Node& group,
                                  const NameIndex& index, Reporter& reporter);

}  // namespace nr
