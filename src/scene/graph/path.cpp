#include "scene/graph/path.h"

#include <algorithm>
#include <unordered_map>

namespace nr {
namespace {

void number_twins(std::vector<NamedChild>& children) {
  std::unordered_map<std::string_view, int> counts;
  for (NamedChild& child : children) {
    child.index = counts[child.node->name()]++;
  }
  for (NamedChild& child : children) {
    if (counts[child.node->name()] == 1) {
      child.index = -1;
    }
  }
}

}  // namespace

std::string node_name_from(std::string name) {
  std::replace_if(
      name.begin(), name.end(), [](char c) { return c == '/' || c == '[' || c == ']'; }, '_');
  return name;
}

std::string NamedChild::label() const {
  return index < 0 ? node->name() : node->name() + "[" + std::to_string(index) + "]";
}

std::vector<NamedChild> named_children(const Node& parent) {
  std::vector<NamedChild> children;
  walk_down(parent, NamedChild{},
            [&](const Child& child, std::uint32_t /*index*/,
                const NamedChild& above) -> std::optional<NamedChild> {
              const Node& node = *child.node;
              if (!node.summary().has_names) {
                return std::nullopt;
              }
              const NamedChild here{&node, -1, above.parent_from_local * node.parent_from_local(),
                                    above.is_singular || node.is_singular()};
              if (!node.is_named()) {
                return here;
              }
              children.push_back(here);
              return std::nullopt;
            });
  number_twins(children);
  return children;
}

PlacedNode PlacedNode::below(const NamedChild& child) const {
  return {child.node, path + "/" + child.label(), world_from_local * child.parent_from_local,
          is_singular || child.is_singular};
}

NodeList list_named_nodes(const PlacedNode& top, std::size_t limit, int depth) {
  struct Open {
    PlacedNode parent;
    std::vector<NamedChild> children;
    std::size_t next = 0;
  };
  NodeList list;
  std::vector<Open> open{{top, named_children(*top.node)}};
  while (!open.empty()) {
    Open& last = open.back();
    if (last.next == last.children.size() || static_cast<int>(open.size()) > depth) {
      open.pop_back();
    } else if (list.nodes.size() == limit) {
      list.is_truncated = true;
      break;
    } else {
      const PlacedNode& placed =
          list.nodes.emplace_back(last.parent.below(last.children[last.next++]));
      open.push_back({placed, named_children(*placed.node)});
    }
  }
  return list;
}

std::string path_of(const Node& root, const Route& route) {
  std::string path;
  const Node* parent = &root;
  const Node* node = &root;
  for (const std::uint32_t index : route) {
    node = node->children()[index].node.get();
    if (!node->is_named()) {
      continue;
    }
    for (const NamedChild& sibling : named_children(*parent)) {
      if (sibling.node == node) {
        path += "/" + sibling.label();
      }
    }
    parent = node;
  }
  return path.empty() ? "/" : path;
}

}  // namespace nr
