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
  /// There is one for each of the aggregate's matrices. A link's is set once its aggregate is
  /// known.
  BigVector<Extent> extents;
  std::vector<Link> links;
  std::vector<std::uint32_t> bounded;  ///< The primitives that fit a tree, which `measure` lists.
  /// A solid that is smaller than its primitives cuts their boxes down to its own.
  bool is_clipped = false;

  Extent& stored_extent(std::uint32_t primitive) { return extents[matrix_index(primitive)]; }
  Extent extent_of_primitive(std::uint32_t index) const {
    const Primitive& primitive = aggregate->primitives[index];
    if (primitive.local_from_aggregate != nullptr) {
      return extents[matrix_index(index)];
    }
    const auto& [center, radius] = std::get<Sphere>(primitive.geometry);
    const Vector corner{radius, radius, radius};
    return {{center - corner, center + corner}, center, radius};
  }
  std::size_t matrix_index(std::uint32_t primitive) const {
    return static_cast<std::size_t>(aggregate->primitives[primitive].local_from_aggregate -
                                    aggregate->matrices.data());
  }
};

/// Lists what lies below `top`, in the frame of its children.
Draft draft_subgraph(NodePtr top, const Inlining& inlining, bool is_root);
Draft draft_mesh(std::shared_ptr<const Mesh> mesh);

/// Sets the aggregate's extent. Its links' aggregates must have theirs.
void measure(Draft& draft);
void build_tree(const Draft& draft);

}  // namespace nr
