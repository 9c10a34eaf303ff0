#include "trace/world.h"

#include "base/parallel.h"
#include "trace/draft.h"

namespace nr {
namespace {

const void* identity_of(const Level& level) {
  return level.mesh ? static_cast<const void*>(level.mesh.get()) : level.node.get();
}

template <class List>
std::size_t bytes_of(const List& list) {
  return list.size() * sizeof(list[0]);
}

}  // namespace

// A level's extent needs those of the levels inside it, so drafts are measured bottom up. Their
// trees need only extents, and are then built all at once.
World::World(const NodePtr& root, const World* previous) {
  const Inlining inlining(*root);
  budget_ = inlining.budget();
  const auto is_kept = [&](const void* identity, bool is_mesh) {
    return previous != nullptr && previous->levels_.contains(identity) &&
           (is_mesh || previous->budget_ == budget_);
  };
  if (is_kept(root.get(), false)) {
    top_ = previous->levels_.at(root.get()).get();
    adopt(*top_, *previous);
    return;
  }
  std::vector<std::pair<Draft, std::size_t>> open;
  std::vector<Draft> drafts;
  open.emplace_back(draft_subgraph(root, inlining), 0);
  while (!open.empty()) {
    Draft& draft = open.back().first;
    std::size_t& next_link = open.back().second;
    if (next_link == draft.links.size()) {
      measure(draft);
      levels_[identity_of(*draft.level)] = draft.level;
      drafts.push_back(std::move(draft));
      open.pop_back();
      continue;
    }
    const Link& link = draft.links[next_link];
    if (const auto known = levels_.find(link.identity()); known != levels_.end()) {
      draft.level->items[link.item].geometry = known->second.get();
      ++next_link;
    } else if (is_kept(link.identity(), link.mesh != nullptr)) {
      adopt(*previous->levels_.at(link.identity()), *previous);
    } else {
      open.emplace_back(link.mesh ? draft_mesh(link.mesh) : draft_subgraph(link.subgraph, inlining),
                        0);
    }
  }
  constexpr double kWorthThreads = 1000;
  parallel_runs(drafts.size(), root->summary().primitives < kWorthThreads ? drafts.size() : 1,
                [&](std::size_t first, std::size_t last) {
                  for (std::size_t i = first; i < last; ++i) {
                    build_tree(drafts[i]);
                  }
                });
  top_ = drafts.back().level.get();
  levels_built_ = drafts.size();
}

void World::adopt(const Level& level, const World& previous) {
  for (std::vector<const Level*> waiting{&level}; !waiting.empty();) {
    const Level* next = waiting.back();
    waiting.pop_back();
    if (!levels_.emplace(identity_of(*next), previous.levels_.at(identity_of(*next))).second) {
      continue;
    }
    waiting.insert(waiting.end(), next->nested.begin(), next->nested.end());
  }
}

World::Statistics World::statistics() const {
  Statistics statistics{levels_.size(), levels_built_, 0};
  for (const auto& [identity, level] : levels_) {
    statistics.bytes += bytes_of(level->bvh.nodes) + bytes_of(level->items) +
                        bytes_of(level->steps) + bytes_of(level->blocks) + bytes_of(level->facets) +
                        bytes_of(level->triangles);
  }
  return statistics;
}

}  // namespace nr
