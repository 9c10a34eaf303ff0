// What reads a scene for a person. This is `nestray tree`: the graph, with each shared subgraph
// shown once. `info.h` counts what it holds, and `explain.h` follows one ray. All three print their
// numbers and places through `figures.h`.
#pragma once

#include <string>

#include "scene/graph/path.h"

namespace nr {

struct TreeLimits {
  int depth = INT32_MAX;
  std::size_t nodes = 10'000;
};

/// What lies below `top`, one node to a line.
std::string tree_text(const Node& top, const TreeLimits& limits);

/// Returns the graph for Graphviz, where an instance is an edge to its definition.
std::string tree_dot(const Node& top, const TreeLimits& limits);

/// One node's path, place in the text and matrix.
std::string node_text(const PlacedNode& placed);

}  // namespace nr
