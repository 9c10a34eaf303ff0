// Paths such as /car[1]/wheel[2], which name one use of a node.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/graph/walk.h"

namespace nr {

/// A name from another format. Paths are written with `/`, `[` and `]`, so those become `_`.
std::string node_name_from(std::string name);

/// A named node with no other named node between it and the one it was found from.
struct NamedChild {
  const Node* node = nullptr;
  int index = -1;  ///< This counts siblings of one name from 0, and is -1 for the only one.
  Affine parent_from_local;
  bool is_singular = false;  ///< It, or a transform on the way to it, is singular.

  /// "wheel[2]".
  std::string label() const;
};

/// Returns the named nodes right below, in written order.
std::vector<NamedChild> named_children(const Node& parent);

/// One use of a named node.
struct PlacedNode {
  const Node* node = nullptr;
  std::string path;
  Affine world_from_local;
  bool is_singular = false;

  PlacedNode below(const NamedChild& child) const;
};

/// The root, as the top of all paths.
inline PlacedNode placed_root(const Node& root) {
  return {&root, "", root.parent_from_local()};
}

struct NodeList {
  std::vector<PlacedNode> nodes;
  bool is_truncated = false;
};

/// The first `limit` named nodes below `top` in written order, at most `depth` names down.
NodeList list_named_nodes(const PlacedNode& top, std::size_t limit, int depth);

/// The node that `tail` names, as `NameIndex` finds it. Fails, at `asked_at` if that is a place,
/// when there is none or more than one.
PlacedNode find_node(const Node& root, std::string_view tail, const Span& asked_at = {});

/// The way from `root` to the node that `find_node` finds.
Route find_route(const Node& root, std::string_view tail, const Span& asked_at = {});

/// The path of the node at the end of the route: "/" if there is no name on the way.
std::string path_of(const Node& root, const Route& route);

}  // namespace nr
