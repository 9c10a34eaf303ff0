// Finds nodes by their paths. It counts matches in the DAG and not in its expansion, so its time
// depends on the nodes in memory, and not on the nodes drawn.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "scene/graph/walk.h"

namespace nr {

/// Splits "car[1]/wheel" into "car[1]" and "wheel".
std::vector<std::string_view> labels_of(std::string_view path);
/// Returns the "car" of "car[1]".
inline std::string_view name_in(std::string_view label) {
  return label.substr(0, label.find('['));
}

/// A path names the nodes whose whole path it is, if it starts with '/'. Failing those, it names
/// the nodes whose paths end in it, and failing those, the ones that fit it with more names in
/// between.
class NameIndex {
 public:
  /// It serves only these paths, and skips each subgraph that holds none of their names.
  NameIndex(const Node& root, std::span<const std::string_view> paths);

  struct Match {
    double count = 0;  ///< This many nodes fit.
    Route route = {};  ///< This leads to the first of them.
    /// A placeholder of the same name that stands before a node on the route, and so may yet
    /// change that node's index.
    const Node* earlier_placeholder = nullptr;
    bool is_fallback = false;  ///< A node that fitted the path more closely would take its place.
  };
  Match find(std::string_view path) const;

  /// Says why the path names no node, or lists the candidates if it names several.
  std::string failure(std::string_view path) const;

 private:
  class Search;
  static constexpr std::uint32_t kNone = UINT32_MAX;

  /// A step of a walk from a parent, which the steps after it share.
  struct Step {
    std::uint32_t before;
    std::uint32_t child;
  };

  /// Leads from a parent to a named node, past unnamed ones. A parent is the root, a named node or
  /// a definition. Parents are numbered bottom up, and their edges lie in that order.
  struct Edge {
    const Node* node;
    std::uint32_t parent;
    std::uint32_t below;  ///< The node's own number as a parent, if it is one.
    std::uint32_t step;
    int index;  ///< This counts siblings of one name from 0.
    const Node* earlier_placeholder;
  };

  bool may_hold_a_name(const Node& node) const;
  void add_edges(const Node& parent, std::unordered_map<const Node*, std::uint32_t>& numbers);
  Search search(std::string_view path) const;

  const Node& root_;
  std::vector<std::uint64_t> wanted_bits_;
  std::vector<Step> steps_;
  std::vector<Edge> edges_;
  std::unordered_map<std::string_view, std::vector<std::uint32_t>> edges_by_name_;
  /// The edges of one name and one index have a list here, by a hash of the two.
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> edges_by_label_;
  std::vector<std::vector<std::uint32_t>> edges_into_;  ///< There is a list for each parent.
};

}  // namespace nr
