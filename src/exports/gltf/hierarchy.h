// A scene's graph as one tree that holds every frame, since glTF shares no subtrees, and cannot
// add or remove a node as time passes.
#pragma once

#include "exports/geometries.h"

namespace nr {

/// From its frame on, a node has this matrix, or with none is not drawn.
struct MatrixChange {
  int frame = 0;
  std::optional<Affine> matrix;
};

struct HierarchyNode {
  std::string name;
  std::vector<std::size_t> children;
  std::vector<MatrixChange> changes;  ///< The first is at frame 0.
  /// A shape has one, whose matrix is the node's. A crowd of them has its own matrices.
  std::vector<PlacedGeometry> shapes;
  bool is_crowd = false;
  NodePtr
      source;  ///< This is the camera or the light, as it first was. It looks down the node's -z.
  Point first_origin;  ///< This is in the world's frame.
};

/// Fails if an export would have too many nodes. `span` is one of them.
void check_exported_nodes(std::size_t count, const Span& span);

class Hierarchy {
 public:
  Hierarchy(Geometries& geometries, Losses& losses) : geometries_(geometries), losses_(losses) {}

  /// Matches the next frame's nodes to the earlier ones by name and by where they are written.
  /// `view` is a further camera, or null. Fails if the tree grows too large.
  void add_frame(const NodePtr& root, const NodePtr& view);

  /// Each node comes after its parent, and the first is the root.
  const std::vector<HierarchyNode>& nodes() const { return nodes_; }
  int frames() const { return frame_ + 1; }

 private:
  /// Siblings with one key are told apart by their order.
  using Key = std::tuple<const SourceFile*, std::uint32_t, std::string, std::size_t>;

  /// What matching needs to know of a node from the frame before.
  struct Memory {
    Child seen;
    int frame = -1;
    std::map<Key, std::vector<std::size_t>> children;
  };

  struct Visit {
    std::size_t index = 0;
    std::vector<Child> children;  ///< Each has its material already.
    Affine world_from_local;
    bool may_hold_crowd = true;
  };

  using Uses = std::map<Key, std::size_t>;

  void visit(Visit group, std::vector<Visit>& pending);
  /// Takes the still, nameless children out of the visit, if they hold very many shapes.
  bool gather_crowd(Visit& group, Uses& uses);
  void add_leaf(const Visit& group, const Child& child, Uses& uses);
  std::size_t match(std::size_t parent, const Key& key, Uses& uses, const Span& span);
  void set_matrix(std::size_t index, const std::optional<Affine>& matrix);
  void hold_material(const PlacedGeometry& first, const PlacedGeometry& now);

  Geometries& geometries_;
  Losses& losses_;
  std::vector<HierarchyNode> nodes_;
  std::vector<Memory> memories_;
  int frame_ = -1;
  std::size_t copies_ = 0;
  std::size_t changes_ = 0;
};

}  // namespace nr
