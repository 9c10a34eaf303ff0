#pragma once

#include <functional>

#include "scene/graph/node.h"

namespace nr {

/// Returns what stands in a node's place, which may be null. If it returns none, the node, which
/// must be a group, is made again from what stands in its children's places.
using Replace = std::function<std::optional<NodePtr>(const Node&)>;

/// Makes a changed copy of a graph. What was shared stays shared, and is asked about once.
NodePtr rewrite(const Node& top, const Replace& replace);

}  // namespace nr
