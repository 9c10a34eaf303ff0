// Which shared subgraphs to copy into their parent's BVH. A few aggregates in one tree trace faster
// than a tree for each, but copying everything is slower than sharing, and has no end.
#pragma once

#include <array>
#include <unordered_map>

#include "scene/graph/node.h"

namespace nr {

class Inlining {
 public:
  explicit Inlining(const Node& root);

  /// How many definitions deep to go below the top of an aggregate.
  int depth_for(const Node& top) const;
  /// Whether the group, met `depth` definitions from the limit below `top`, gets an aggregate of
  /// its own.
  bool keeps_apart(const Node& group, const Node& top, int depth_left) const;

  /// Aggregates that were made under another budget are laid out otherwise, and round otherwise.
  double budget() const { return budget_; }

 private:
  static constexpr std::size_t kMostDepth = 8;
  /// The primitives of an aggregate, for each depth.
  using Counts = std::array<double, kMostDepth + 1>;

  Counts count_primitives(const Node& top) const;
  bool is_large(const Node& definition) const;

  std::unordered_map<const Node*, Counts> counts_;
  double budget_;
};

}  // namespace nr
