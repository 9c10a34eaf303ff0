#include "accel/world.h"

#include "accel/build/draft.h"
#include "base/system/parallel.h"

namespace nr {
namespace {

const void* identity_of(const Aggregate& aggregate) {
  return aggregate.mesh ? static_cast<const void*>(aggregate.mesh.get()) : aggregate.node.get();
}

template <class List>
std::size_t bytes_of(const List& list) {
  return list.size() * sizeof(list[0]);
}

}  // namespace

// An aggregate's extent needs those of the aggregates inside it, so drafts are measured bottom up.
// Their trees need only extents, and are then built all at once.
World::World(const NodePtr& root, const World* previous) {
  const Inlining inlining(*root);
  budget_ = inlining.budget();
  const auto is_kept = [&](const void* identity, bool is_mesh) {
    return previous != nullptr && previous->aggregates_.contains(identity) &&
           (is_mesh || previous->budget_ == budget_);
  };
  if (is_kept(root.get(), false)) {
    top_ = previous->aggregates_.at(root.get()).get();
    adopt(*top_, *previous);
    return;
  }
  std::vector<std::pair<Draft, std::size_t>> open;
  std::vector<Draft> drafts;
  open.emplace_back(draft_subgraph(root, inlining, true), 0);
  while (!open.empty()) {
    Draft& draft = open.back().first;
    std::size_t& next_link = open.back().second;
    if (next_link == draft.links.size()) {
      measure(draft);
      aggregates_[identity_of(*draft.aggregate)] = draft.aggregate;
      drafts.push_back(std::move(draft));
      open.pop_back();
      continue;
    }
    const Link& link = draft.links[next_link];
    if (const auto known = aggregates_.find(link.identity()); known != aggregates_.end()) {
      draft.aggregate->primitives[link.primitive].geometry = known->second.get();
      ++next_link;
    } else if (is_kept(link.identity(), link.mesh != nullptr)) {
      adopt(*previous->aggregates_.at(link.identity()), *previous);
    } else {
      open.emplace_back(
          link.mesh ? draft_mesh(link.mesh) : draft_subgraph(link.subgraph, inlining, false), 0);
    }
  }
  constexpr double kWorthThreads = 1000;
  parallel_runs(drafts.size(), root->summary().primitives < kWorthThreads ? drafts.size() : 1,
                [&](std::size_t first, std::size_t last) {
                  for (std::size_t i = first; i < last; ++i) {
                    build_tree(drafts[i]);
                  }
                });
  top_ = drafts.back().aggregate.get();
  aggregates_built_ = drafts.size();
}

void World::adopt(const Aggregate& aggregate, const World& previous) {
  for (std::vector<const Aggregate*> waiting{&aggregate}; !waiting.empty();) {
    const Aggregate* next = waiting.back();
    waiting.pop_back();
    if (!aggregates_.emplace(identity_of(*next), previous.aggregates_.at(identity_of(*next)))
             .second) {
      continue;
    }
    waiting.insert(waiting.end(), next->nested.begin(), next->nested.end());
  }
}

World::Statistics World::statistics() const {
  Statistics statistics{aggregates_.size(), aggregates_built_, 0};
  for (const auto& [identity, aggregate] : aggregates_) {
    statistics.bytes += bytes_of(aggregate->bvh.nodes) + bytes_of(aggregate->primitives) +
                        bytes_of(aggregate->matrices) + bytes_of(aggregate->steps) +
                        bytes_of(aggregate->blocks) + bytes_of(aggregate->facets) +
                        bytes_of(aggregate->triangles);
  }
  return statistics;
}

}  // namespace nr
