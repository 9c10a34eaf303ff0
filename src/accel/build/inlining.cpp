#include "accel/build/inlining.h"

#include <algorithm>

#include <cmath>
#include "scene/graph/walk.h"

namespace nr {
namespace {

constexpr double kLargeSubgraph = 256;
// In primitives. The second bounds the memory of a scene with very many definitions.
constexpr double kMostInAnAggregate = 1024;
constexpr double kMostInAll = 100'000;

bool moves(const Node& node) {
  return (node.summary().dependencies & kDependsOnTime) != 0;
}

/// Its BVH should outlive the frame, while its parent's cannot.
bool is_large_and_static(const Node& group, const Node& top) {
  return moves(top) && !moves(group) && group.children().size() > 1 &&
         group.summary().primitives > kLargeSubgraph;
}

}  // namespace

Inlining::Inlining(const Node& root) {
  std::vector<const Node*> definitions = definitions_bottom_up(root);
  // A power of two, so that it seldom changes from one frame to the next.
  const double share = kMostInAll / static_cast<double>(definitions.size());
  budget_ = std::min(kMostInAnAggregate, std::exp2(std::floor(std::log2(share))));
  definitions.pop_back();
  for (const Node* definition : definitions) {
    counts_[definition] = count_primitives(*definition);
  }
}

int Inlining::depth_for(const Node& top) const {
  if (counts_.empty()) {
    return 0;
  }
  const Counts counts = count_primitives(top);
  std::size_t depth = 0;
  while (depth < kMostDepth && counts[depth + 1] <= std::max(budget_, 2 * counts[0])) {
    ++depth;
  }
  return static_cast<int>(depth);
}

bool Inlining::keeps_apart(const Node& group, const Node& top, int depth_left) const {
  if (group.is(GroupKind::Definition)) {
    return depth_left == 0 || is_large(group);
  }
  return group.is_solid() || is_large_and_static(group, top);
}

bool Inlining::is_large(const Node& definition) const {
  return counts_.at(&definition)[0] > kLargeSubgraph;
}

Inlining::Counts Inlining::count_primitives(const Node& top) const {
  Counts counts{};
  walk_down(top, [&](const Child& child) {
    const Node& node = *child.node;
    if (node.summary().primitives == 0) {
      return false;
    }
    const bool is_shared = node.is(GroupKind::Definition);
    if (node.is_group() && !is_shared && !node.is_solid() && !is_large_and_static(node, top)) {
      return true;
    }
    const Counts* inlined = is_shared && !is_large(node) ? &counts_.at(&node) : nullptr;
    for (std::size_t depth = 0; depth <= kMostDepth; ++depth) {
      counts[depth] += inlined != nullptr && depth > 0 ? (*inlined)[depth - 1] : 1;
    }
    return false;
  });
  return counts;
}

}  // namespace nr
