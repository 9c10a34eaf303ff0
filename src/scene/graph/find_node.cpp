// Finding a node by the tail of its path, by counting matches in the DAG and not in its expansion.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/diagnostic.h"
#include "base/suggest.h"
#include "base/text.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

std::vector<std::string_view> split_path(std::string_view path) {
  std::vector<std::string_view> labels;
  while (!path.empty()) {
    const std::size_t end = std::min(path.find('/'), path.size());
    if (end > 0) {
      labels.push_back(path.substr(0, end));
    }
    path.remove_prefix(std::min(end + 1, path.size()));
  }
  return labels;
}

/// A bare name matches each of several twins, and `[0]` matches an only child.
bool matches(std::string_view label, const NamedChild& child) {
  const std::string& name = child.node->name();
  return label.starts_with(name) &&
         (label == name ||
          label.substr(name.size()) == fmt::format("[{}]", std::max(child.index, 0)));
}

/// Instances of one definition have the same named children, so they share an entry.
const Node* body_of(const Node& node) {
  return node.is(GroupKind::Instance) ? node.children().front().node.get() : &node;
}

class Search {
 public:
  Search(const Node& root, std::string_view tail)
      : root_(root), labels_(split_path(tail)), nameless_(entry_with({})) {
    const auto is_parent = [](const Node& node) {
      return node.is(GroupKind::Definition) || (node.is_named() && !node.is(GroupKind::Instance));
    };
    for (const Node* parent : parts_bottom_up(root, is_parent, &Summary::has_names)) {
      count_matches_under(*parent);
    }
    is_from_root_ = tail.starts_with('/') && entry_of(root).rest_from[0] > 0;
  }

  double count() const { return count_under(root_, 0); }

  /// The named nodes on the way to the match of this rank in written order, from 0.
  std::vector<NamedChild> way_to(double rank) const {
    std::vector<NamedChild> way;
    for (std::size_t matched = 0; matched < labels_.size();) {
      way.push_back(step_down(way.empty() ? root_ : *way.back().node, matched, rank));
    }
    return way;
  }

  /// Why nothing matches.
  std::string hint() const {
    std::set<std::string_view> names;
    for (const auto& [node, entry] : entries_) {
      for (const NamedChild& child : entry.children) {
        names.insert(child.node->name());
      }
    }
    for (const std::string_view label : labels_) {
      const std::string_view name = label.substr(0, label.find('['));
      if (!names.contains(name)) {
        return suggestion(name, {names.begin(), names.end()}, "; 'nestray tree' shows the names");
      }
    }
    return "; 'nestray tree' shows the paths, and indices count from 0";
  }

 private:
  struct Entry {
    std::vector<NamedChild> children;
    /// For each k, the ways that labels k and on match, starting with a child of this node.
    std::vector<double> rest_from;
    double anywhere = 0;  ///< The matches that start at any depth below.
  };

  const Entry& entry_of(const Node& node) const {
    const Node* body = body_of(node);
    return body->summary().has_names || body == &root_ ? entries_.at(body) : nameless_;
  }

  Entry entry_with(std::vector<NamedChild> children) const {
    Entry entry{std::move(children), std::vector<double>(labels_.size() + 1)};
    entry.rest_from.back() = 1;
    return entry;
  }

  void count_matches_under(const Node& parent) {
    Entry entry = entry_with(named_children(parent));
    for (const NamedChild& child : entry.children) {
      const Entry& below = entry_of(*child.node);
      entry.anywhere += below.anywhere;
      for (std::size_t k = 0; k < labels_.size(); ++k) {
        entry.rest_from[k] += matches(labels_[k], child) ? below.rest_from[k + 1] : 0;
      }
    }
    entry.anywhere += entry.rest_from[0];
    entries_.emplace(&parent, std::move(entry));
  }

  double count_under(const Node& node, std::size_t matched) const {
    const Entry& entry = entry_of(node);
    return matched == 0 && !is_from_root_ ? entry.anywhere : entry.rest_from[matched];
  }

  /// The child that leads to the match of that rank. Advances `matched` if it takes a label.
  const NamedChild& step_down(const Node& parent, std::size_t& matched, double& rank) const {
    const std::vector<NamedChild>& children = entry_of(parent).children;
    for (const NamedChild& child : children) {
      const double through =
          matches(labels_[matched], child) ? count_under(*child.node, matched + 1) : 0;
      if (rank < through) {
        ++matched;
        return child;
      }
      const double past = matched == 0 && !is_from_root_ ? count_under(*child.node, 0) : 0;
      if (rank - through < past) {
        rank -= through;
        return child;
      }
      rank -= through + past;
    }
    return children.back();
  }

  const Node& root_;
  std::vector<std::string_view> labels_;
  Entry nameless_;  ///< All definitions with no name in them share this.
  std::unordered_map<const Node*, Entry> entries_;
  bool is_from_root_ = false;
};

PlacedNode placed_by(const Node& root, const std::vector<NamedChild>& way) {
  PlacedNode placed = placed_root(root);
  for (const NamedChild& child : way) {
    placed = placed.below(child);
  }
  return placed;
}

std::vector<NamedChild> only_way(const Node& root, std::string_view tail, const Span& asked_at) {
  if (split_path(tail).empty()) {
    return {};
  }
  const Search search(root, tail);
  if (search.count() == 0) {
    fail(asked_at, "no node is named " + quote(tail) + search.hint());
  }
  if (search.count() > 1) {
    fail(asked_at,
         fmt::format("{} could be any of {}; give more of the path, such as {} or {}", quote(tail),
                     counted(search.count(), "node"), placed_by(root, search.way_to(0)).path,
                     placed_by(root, search.way_to(1)).path));
  }
  return search.way_to(0);
}

/// Adds the way from a node to one of its named children.
void extend_route(const Node& parent, const Node& named, Route& route) {
  bool is_found = false;
  walk_down(parent, route.size(),
            [&](const Child& child, std::uint32_t index,
                std::size_t depth) -> std::optional<std::size_t> {
              if (is_found || !child.node->summary().has_names) {
                return std::nullopt;
              }
              route.resize(depth);
              route.push_back(index);
              is_found = child.node.get() == &named;
              return child.node->is_named() ? std::nullopt : std::optional(depth + 1);
            });
}

}  // namespace

PlacedNode find_node(const Node& root, std::string_view tail, const Span& asked_at) {
  return placed_by(root, only_way(root, tail, asked_at));
}

Route find_route(const Node& root, std::string_view tail, const Span& asked_at) {
  Route route;
  const Node* parent = &root;
  for (const NamedChild& child : only_way(root, tail, asked_at)) {
    extend_route(*parent, *child.node, route);
    parent = child.node;
  }
  return route;
}

}  // namespace nr
