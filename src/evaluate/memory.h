// The nodes that an evaluator may hand out again: within a frame for equal arguments, and in a
// later frame when nothing that they read has changed.
#pragma once

#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "scene/node.h"
#include "syntax/tree.h"

namespace nr {

struct CallKey {
  std::size_t definition = 0;  ///< Its position among the definitions.
  std::vector<double> arguments;

  bool operator<(const CallKey& other) const {
    return std::tie(definition, arguments) < std::tie(other.definition, other.arguments);
  }
};

struct RememberedBlock {
  NodePtr node;
  MaterialPtr last_material;  ///< For the editions in which it leaks out.
};

struct Memory {
  /// A null node is still being built.
  std::map<CallKey, NodePtr> calls;
  /// Blocks of some size that run once in a frame.
  std::unordered_map<const Entry*, RememberedBlock> blocks;

  void forget_readers_of(Reads changed) {
    std::erase_if(calls, [&](auto& call) { return (call.second->summary().reads & changed) != 0; });
    std::erase_if(blocks,
                  [&](auto& at) { return (at.second.node->summary().reads & changed) != 0; });
  }

  /// Arguments that follow `time` would otherwise leave a node behind for every frame.
  void forget_unused() {
    std::erase_if(calls, [](auto& call) { return call.second.use_count() == 1; });
  }
};

}  // namespace nr
