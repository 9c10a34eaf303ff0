// Ways through the graph that take no call stack, however deep it is.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "scene/graph/node.h"

namespace nr {

/// One way down from a node: which child to take at each step.
using Route = std::vector<std::uint32_t>;

/// Visits the edges below `top` in written order. `visit(child, index, state_above)` returns the
/// state for that child's own children, or nothing to skip them. A shared subgraph is visited once
/// for each way to it, so a visitor must skip enough to keep that number small.
template <class State, class Visit>
void walk_down(const Node& top, State state_at_top, Visit visit) {
  struct Open {
    const Node* node;
    std::uint32_t next;
    State state;
  };
  std::vector<Open> open{{&top, 0, std::move(state_at_top)}};
  while (!open.empty()) {
    Open& parent = open.back();
    if (parent.next == parent.node->children().size()) {
      open.pop_back();
      continue;
    }
    const std::uint32_t index = parent.next++;
    const Child& child = parent.node->children()[index];
    std::optional<State> state = visit(child, index, std::as_const(parent.state));
    if (state && !child.node->children().empty()) {
      open.push_back({child.node.get(), 0, std::move(*state)});
    }
  }
}

/// Walks down with no state: `visit(child)` returns whether to go below it.
template <class Visit>
void walk_down(const Node& top, Visit visit) {
  walk_down(top, true, [&](const Child& child, std::uint32_t /*index*/, bool /*state*/) {
    return visit(child) ? std::optional(true) : std::nullopt;
  });
}

/// `top` and the nodes below it for which `is_part(node)` holds, each once and after all those
/// below it. `is_part` must hold for every node that has several parents. It skips the nodes for
/// which `has_parts(node)` fails.
template <class IsPart, class HasParts>
std::vector<const Node*> parts_bottom_up(const Node& top, IsPart is_part, HasParts has_parts) {
  std::vector<const Node*> parts;
  std::unordered_set<const Node*> seen;
  std::vector<std::pair<const Node*, std::size_t>> open{{&top, 0}};
  while (!open.empty()) {
    const Node* node = open.back().first;
    const std::size_t index = open.back().second++;
    if (index == node->children().size()) {
      open.pop_back();
      if (open.empty() || is_part(*node)) {
        parts.push_back(node);
      }
      continue;
    }
    const Node* child = node->children()[index].node.get();
    if (!has_parts(*child)) {
      continue;
    }
    if (!is_part(*child) || seen.insert(child).second) {
      open.emplace_back(child, 0);
    }
  }
  return parts;
}

template <class IsPart>
std::vector<const Node*> parts_bottom_up(const Node& top, IsPart is_part) {
  return parts_bottom_up(top, is_part, [](const Node& /*node*/) { return true; });
}

/// Returns the node that each step of the route leads to.
inline std::vector<const Node*> nodes_on(const Node& top, const Route& route) {
  std::vector<const Node*> nodes;
  for (const std::uint32_t index : route) {
    nodes.push_back((nodes.empty() ? top : *nodes.back()).children()[index].node.get());
  }
  return nodes;
}

/// Returns the first leaf that can be reached through edges for which `leads_to_it` holds.
template <class LeadsToIt>
const Node& first_leaf(const Node& root, LeadsToIt leads_to_it) {
  const Node* node = &root;
  while (node->is_group()) {
    node = std::find_if(node->children().begin(), node->children().end(), leads_to_it)->node.get();
  }
  return *node;
}

/// The definitions below `top`, each once and after all that it instances, and last `top` itself.
inline std::vector<const Node*> definitions_bottom_up(const Node& top) {
  return parts_bottom_up(
      top, [](const Node& node) { return node.is(GroupKind::Definition); },
      [](const Node& node) { return node.summary().has_definitions; });
}

}  // namespace nr
