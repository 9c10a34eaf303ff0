// A trail leads to a node by how each node on the way is written, so it outlasts an edit that
// moves them among their siblings.
#pragma once

#include "scene/graph/walk.h"

namespace nr {

/// Returns a hash of the start of the node's statement, whatever its spacing.
std::uint32_t statement_hash(const Node& node);

/// Each step is five numbers. The route must be valid.
std::vector<std::uint32_t> trail_of(const Node& root, const Route& route);

/// Fails if the scene no longer has that node.
Route follow_trail(const Node& root, std::span<const std::uint32_t> trail);

}  // namespace nr
