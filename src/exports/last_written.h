#pragma once

#include <algorithm>

#include "scene/graph/node.h"

namespace nr {

/// Returns the last camera or background in written order, or the root if it has none.
inline const Node& last_written(const Node& root, bool Summary::*has) {
  const Node* node = &root;
  while (node->summary().*has && node->is_group()) {
    const std::span<const Child> children = node->children();
    node = std::find_if(children.rbegin(), children.rend(), [&](const Child& child) {
             return child.node->summary().*has;
           })->node.get();
  }
  return *node;
}

}  // namespace nr
