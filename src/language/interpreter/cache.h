// The nodes that an evaluator may hand out again: within a frame for equal arguments, and in a
// later frame when nothing that they read has changed.
#pragma once

#include <map>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "language/syntax/tree.h"
#include "scene/graph/node.h"

namespace nr {

struct CallKey {
  std::size_t definition = 0;  ///< Its position among the definitions.
  std::vector<double> arguments;

  bool operator<(const CallKey& other) const {
    return std::tie(definition, arguments) < std::tie(other.definition, other.arguments);
  }
};

struct CachedBlock {
  NodePtr node;
  MaterialPtr last_material;  ///< In some editions this leaks out of the block.
};

struct CachedRun {
  NodePtr node;
  MaterialPtr last_material;
  Statement::Range rest;  ///< The statements after it.
};

struct Cache {
  /// A null node is still being built.
  std::map<CallKey, NodePtr> calls;
  /// Blocks and meshes of some size that run once in a frame.
  std::unordered_map<const Entry*, CachedBlock> blocks;

  /// Static statements in a row, by the first of them.
  std::unordered_map<const Entry*, CachedRun> runs;
  NodePtr root;
  /// What a `Reach` has copied in this frame. The next will need the definitions in it again.
  std::vector<NodePtr> unposed;

  void forget_readers_of(Dependencies changed) {
    const auto is_stale = [&](const NodePtr& node) {
      return (node->summary().dependencies & changed) != 0;
    };
    std::erase_if(calls, [&](auto& call) { return is_stale(call.second); });
    std::erase_if(blocks, [&](auto& block) { return is_stale(block.second.node); });
    std::erase_if(runs, [&](auto& run) { return is_stale(run.second.node); });
    root = root && !is_stale(root) ? root : nullptr;
    unposed.clear();
  }

  /// Arguments that follow `time` would otherwise leave a node behind for every frame.
  void forget_unused() {
    std::erase_if(calls, [](auto& call) { return call.second.is_only_owner(); });
  }
};

}  // namespace nr
