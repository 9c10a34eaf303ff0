#pragma once

#include <memory>
#include <unordered_map>

#include "accel/aggregate.h"

namespace nr {

/// A scene graph made ready for rays. It is read-only, so any number of threads may trace it.
class World {
 public:
  /// Takes from `previous` the aggregates of all nodes and meshes that both graphs share.
  explicit World(const NodePtr& root, const World* previous = nullptr);

  const Aggregate& top() const { return *top_; }
  /// Returns null unless the node has an aggregate of its own, as each solid that is drawn has.
  const Aggregate* aggregate_of(const Node& node) const {
    const auto found = aggregates_.find(&node);
    return found != aggregates_.end() ? found->second.get() : nullptr;
  }

  struct Statistics {
    std::size_t aggregates = 0;
    std::size_t aggregates_built = 0;  ///< The rest came from the previous world.
    std::size_t bytes = 0;
  };
  Statistics statistics() const;

 private:
  void adopt(const Aggregate& aggregate, const World& previous);

  /// The key is the address of a node or a mesh, which its aggregate keeps alive.
  std::unordered_map<const void*, std::shared_ptr<const Aggregate>> aggregates_;
  const Aggregate* top_ = nullptr;
  std::size_t aggregates_built_ = 0;
  double budget_ = 0;  ///< This is the `Inlining` budget that it was built under.
};

}  // namespace nr
