// The nodes that an evaluator may hand out again: within a frame for equal arguments, and in a
// later frame when nothing that they read has changed.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "language/expressions/scope.h"
#include "math/hash.h"

namespace nr {

/// All that a shared subgraph is built from, but for `time` and the Params.
struct CallKey {
  const Entry* declaration = nullptr;  ///< This is a Define, or an Instance for its own block.
  std::vector<Value> arguments;

  bool operator==(const CallKey&) const = default;
  std::uint64_t hash() const {
    std::uint64_t hash = std::hash<const Entry*>()(declaration);
    for (const Value& argument : arguments) {
      hash = hash_in(hash, argument.hash());
    }
    return hash;
  }
  struct Hash {
    std::size_t operator()(const CallKey& key) const { return key.hash(); }
  };
};

/// A null node is still being built.
using CallCache = std::unordered_map<CallKey, NodePtr, CallKey::Hash>;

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
  CallCache calls;
  /// The long lists of `Let`s that run once in a frame. The flag is set for the top level's first
  /// reading, which definitions see.
  std::map<std::pair<const Entry*, bool>, Computed> lists;
  /// The names that each instance's block may take from around it.
  std::unordered_map<const Entry*, std::vector<std::string_view>> free_names;
  /// Blocks and meshes of some size that run once in a frame.
  std::unordered_map<const Entry*, CachedBlock> blocks;

  /// Static statements in a row, by the first of them.
  std::unordered_map<const Entry*, CachedRun> runs;
  NodePtr root;
  /// What a `Reach` has copied in this frame. The next will need the definitions in it again.
  std::vector<NodePtr> unposed;
  /// Hashes of each `Print`'s site and line, in this frame and in the one before.
  std::unordered_set<std::uint64_t> printed;
  std::unordered_set<std::uint64_t> printed_before;

  void forget_readers_of(Dependencies changed) {
    const auto is_stale = [&](const NodePtr& node) {
      return (node->summary().dependencies & changed) != 0;
    };
    std::erase_if(calls, [&](auto& call) { return is_stale(call.second); });
    std::erase_if(blocks, [&](auto& block) { return is_stale(block.second.node); });
    std::erase_if(runs, [&](auto& run) { return is_stale(run.second.node); });
    std::erase_if(lists, [&](auto& list) { return (list.second.dependencies & changed) != 0; });
    printed_before = std::exchange(printed, {});
    root = root && !is_stale(root) ? root : nullptr;
    unposed.clear();
  }

  /// Arguments that follow `time` would otherwise leave a node behind for every frame.
  void forget_unused() {
    std::erase_if(calls, [](auto& call) { return call.second.is_only_owner(); });
  }
};

}  // namespace nr
