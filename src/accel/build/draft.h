// An aggregate before its BVH is built.
#pragma once

#include "accel/aggregate.h"
#include "accel/build/inlining.h"

namespace nr {

/// A primitive that stands for another aggregate, which may not exist yet.
struct Link {
  std::uint32_t primitive = 0;
  Affine aggregate_from_local;
  NodePtr subgraph;                  ///< Either this,
  std::shared_ptr<const Mesh> mesh;  ///< or this.

  const void* identity() const {
    return mesh ? static_cast<const void*>(mesh.get()) : subgraph.get();
  }
};

struct Draft {
  std::shared_ptr<Aggregate> aggregate = std::make_shared<Aggregate>();
  BigVector<Extent> extents;  ///< For each primitive; a link's is set once its aggregate is known.
  std::vector<Link> links;
};

/// Lists what lies below `top`, in the frame of its children.
Draft draft_subgraph(NodePtr top, const Inlining& inlining);
Draft draft_mesh(std::shared_ptr<const Mesh> mesh);

/// Sets the aggregate's extent. Its links' aggregates must have theirs.
void measure(Draft& draft);
void build_tree(const Draft& draft);

}  // namespace nr
