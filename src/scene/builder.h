// The one way from a scene file, a model file or C++ code into the graph. The fields of each leaf
// are checked by its own `read`; this checks what concerns the graph.
#pragma once

#include <array>
#include <functional>

#include "base/limits.h"
#include "scene/graph/solid.h"

namespace nr {

/// What a node is called, where it was written, and what its own content was computed from.
struct NodeLabel {
  std::string_view name = {};
  Span span = {};
  Dependencies dependencies = 0;
};

class SceneBuilder {
 public:
  /// This must throw. The language adds the chain of instances to the message.
  using Refuse = std::function<void(const Span&, std::string)>;

  explicit SceneBuilder(Refuse refuse, std::int64_t most_nodes = limit_of(Limit::Nodes))
      : refuse_(std::move(refuse)), most_nodes_(most_nodes) {}

  NodePtr add(Content content, const NodeLabel& label);
  /// A matrix that cannot be inverted hides the children.
  NodePtr add_group(GroupKind kind, const Affine& parent_from_local, std::vector<Child> children,
                    const NodeLabel& label);
  NodePtr add_instance(NodePtr definition, const NodeLabel& label);

  /// Counts memory that is taken outside any node, in nodes.
  void count(const Span& span, std::int64_t nodes);
  void count_triangles(const Span& span, std::int64_t triangles) { count(span, triangles / 3); }
  std::int64_t nodes_made() const { return nodes_made_; }

  /// Takes back the count of nodes that were made since, and have been thrown away.
  void rewind_count(std::int64_t nodes_made) { nodes_made_ = nodes_made; }

  /// Checks what only the whole graph shows.
  void finish(const Node& root) const;

 private:
  NodePtr add_solid(Content content, const NodeLabel& label);

  Refuse refuse_;
  OpenShapeFinder open_shapes_;
  std::int64_t most_nodes_;
  std::int64_t nodes_made_ = 0;
  /// Shapes that transforms place are mostly alike, so a new one is looked for here, by its hash.
  std::array<NodePtr, 32> recent_shapes_;
};

}  // namespace nr
