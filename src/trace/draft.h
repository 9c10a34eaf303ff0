// A level before its BVH is built.
#pragma once

#include "trace/inlining.h"
#include "trace/level.h"

namespace nr {

/// An item that stands for another level, which may not exist yet.
struct Link {
  std::uint32_t item = 0;
  Affine level_from_local;
  NodePtr subgraph;                  ///< Either this,
  std::shared_ptr<const Mesh> mesh;  ///< or this.

  const void* identity() const {
    return mesh ? static_cast<const void*>(mesh.get()) : subgraph.get();
  }
};

struct Draft {
  std::shared_ptr<Level> level = std::make_shared<Level>();
  BigVector<Extent> extents;  ///< For each item; a link's is set once its level is known.
  std::vector<Link> links;
};

/// Lists what lies below `top`, in the frame of its children.
Draft draft_subgraph(NodePtr top, const Inlining& inlining);
Draft draft_mesh(std::shared_ptr<const Mesh> mesh);

/// Sets the level's extent. Its links' levels must have theirs.
void measure(Draft& draft);
void build_tree(const Draft& draft);

}  // namespace nr
