// Sizes of a graph. Their time depends on the nodes in memory, except where they say otherwise.
#pragma once

#include <map>
#include <string>

#include "scene/graph/node.h"

namespace nr {

struct DefinitionUse {
  int in_memory = 0;  ///< One for each different list of arguments.
  double drawn = 0;
};

struct Census {
  std::int64_t nodes = 0;  ///< This many are in memory.
  double triangles = 0;    ///< This counts every instance as a copy.
  int depth = 0;           ///< Nodes on the longest way down; an instance and its body are one.
  std::map<std::string, DefinitionUse> definitions;

  DefinitionUse use_of(const std::string& name) const {
    const auto found = definitions.find(name);
    return found != definitions.end() ? found->second : DefinitionUse{};
  }
};

Census take_census(const Node& root);

/// Holds all that is finite and drawn, but may be larger.
Extent conservative_extent(const Node& root);

struct ExactSize {
  Bounds bounds;    ///< These hold all that is finite and drawn.
  double area = 0;  ///< This counts only triangles.
};

/// Visits every primitive drawn.
ExactSize exact_size(const Node& root);

}  // namespace nr
