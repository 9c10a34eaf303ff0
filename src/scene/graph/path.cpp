#include "scene/graph/path.h"

#include <algorithm>
#include <unordered_map>

#include "base/diagnostic.h"
#include "scene/graph/name_index.h"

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

/// Returns the label of the named node at the end of a route that passes no other name.
std::string label_at(const Node& parent, std::span<const std::uint32_t> route, const Node& named) {
  const std::uint64_t bits = name_bits(named.name());
  int twins = 0;
  int index = 0;
  // The state is the depth while the walk is on the route, and past its end otherwise.
  walk_down(parent, std::size_t{0},
            [&](const Child& child, std::uint32_t position,
                std::size_t depth) -> std::optional<std::size_t> {
              const bool is_on_route = depth < route.size() && position == route[depth];
              index = is_on_route ? twins : index;
              if (child.node->is_named()) {
                twins += child.node->name() == named.name() ? 1 : 0;
              } else if ((child.node->name_filter() & bits) == bits) {
                return is_on_route ? depth + 1 : route.size();
              }
              return std::nullopt;
            });
  return NamedChild{&named, twins > 1 ? index : -1, {}}.label();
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

PlacedNode find_node(const Node& root, std::string_view tail, const Span& asked_at) {
  const Route route = find_route(root, tail, asked_at);
  PlacedNode placed = placed_root(root);
  Affine parent_from_local;
  for (const Node* node : nodes_on(root, route)) {
    parent_from_local = parent_from_local * node->parent_from_local();
    placed.is_singular |= node->is_singular();
    if (node->is_named()) {
      placed.node = node;
      placed.world_from_local = placed.world_from_local * std::exchange(parent_from_local, {});
    }
  }
  placed.path = route.empty() ? "" : path_of(root, route);
  return placed;
}

Route find_route(const Node& root, std::string_view tail, const Span& asked_at) {
  const NameIndex index(root, {&tail, 1});
  NameIndex::Match match = index.find(tail);
  if (match.count != 1) {
    fail(asked_at, index.failure(tail));
  }
  return std::move(match.route);
}

std::string path_of(const Node& root, const Route& route) {
  std::string path;
  const Node* parent = &root;
  const std::vector<const Node*> nodes = nodes_on(root, route);
  for (std::size_t i = 0, first = 0; i < nodes.size(); ++i) {
    if (nodes[i]->is_named()) {
      path += "/" + label_at(*parent, std::span(route).subspan(first, i + 1 - first), *nodes[i]);
      parent = nodes[i];
      first = i + 1;
    }
  }
  return path.empty() ? "/" : path;
}

}  // namespace nr
