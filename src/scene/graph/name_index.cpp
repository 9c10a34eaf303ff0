#include "scene/graph/name_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/suggest.h"
#include "base/text.h"
#include "math/hash.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

/// Instances of one definition have the same named children, so they share that parent.
const Node* body_of(const Node& node) {
  return node.is(GroupKind::Instance) ? node.children().front().node.get() : &node;
}

bool is_parent(const Node& node) {
  return node.is(GroupKind::Definition) || (node.is_named() && !node.is(GroupKind::Instance));
}

/// Returns the items of a list, which is sorted by their parents, that have this parent.
template <class Item, class ParentOf>
std::span<const Item> run_of(std::span<const Item> items, std::uint32_t parent,
                             ParentOf parent_of) {
  return {std::ranges::lower_bound(items, parent, {}, parent_of),
          std::ranges::upper_bound(items, parent, {}, parent_of)};
}

std::uint64_t label_hash(std::string_view name, double index) {
  return hash_in(std::hash<std::string_view>()(name), std::hash<double>()(index));
}

std::string missing_name_hint(const Node& root, std::string_view path) {
  std::set<std::string_view> names;
  for (const Node* node : parts_bottom_up(
           root, [](const Node& at) { return at.is_named() || is_parent(at); },
           [](const Node& at) { return at.summary().has_names; })) {
    if (node != &root && node->is_named()) {
      names.insert(node->name());
    }
  }
  for (const std::string_view label : labels_of(path)) {
    if (label != name_in(label) &&
        label.find_first_not_of("[0123456789]", name_in(label).size()) != std::string_view::npos) {
      return R"x(; an index is a whole number, so build the path as in str("leg[", i, "]/foot"))x";
    }
    if (!names.contains(name_in(label))) {
      return suggestion(name_in(label), {names.begin(), names.end()},
                        "; 'nestray tree' shows the names");
    }
  }
  return "; 'nestray tree' shows the paths, and indices count from 0";
}

}  // namespace

std::vector<std::string_view> labels_of(std::string_view path) {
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

/// Counts the matches of one path, by dynamic programming over the edges around one label. A
/// state is the number of labels that the names above have matched.
class NameIndex::Search {
 public:
  enum class Fit { Whole, Tail, WithGaps };

  Search(const NameIndex& index, std::string_view path)
      : index_(index), is_from_top_(path.starts_with('/')) {
    for (const std::string_view text : labels_of(path)) {
      labels_.emplace_back(text);
    }
    gather_edges();
  }

  double count_matches(Fit fit) {
    fit_ = fit;
    counts_.clear();
    for (const std::uint32_t number : edges_) {
      const Edge& edge = index_.edges_[number];
      std::vector<double>& counts = counts_.try_emplace(edge.parent, labels_.size()).first->second;
      for (std::size_t state = 0; state < labels_.size(); ++state) {
        for (const std::size_t next : states_after(edge, state)) {
          counts[state] += count_below(edge.below, next);
        }
      }
    }
    return count();
  }

  double count() const { return count_below(top(), 0); }

  /// Returns the match of this rank in written order, from 0.
  Match match(double rank) const {
    Match found{count()};
    found.is_fallback = fit_ == Fit::WithGaps || (fit_ == Fit::Tail && is_from_top_);
    std::uint32_t parent = top();
    for (std::size_t state = 0; state < labels_.size();) {
      const Edge& edge = step_down(parent, state, rank);
      const std::size_t start = found.route.size();
      for (std::uint32_t step = edge.step; step != kNone; step = index_.steps_[step].before) {
        found.route.push_back(index_.steps_[step].child);
      }
      std::reverse(found.route.begin() + static_cast<std::ptrdiff_t>(start), found.route.end());
      if (state < labels_.size() && edge.node->is(GroupKind::Instance)) {
        found.route.push_back(0);
      }
      if (edge.earlier_placeholder != nullptr) {
        found.earlier_placeholder = edge.earlier_placeholder;
      }
      parent = edge.below;
    }
    return found;
  }

 private:
  struct Label {
    std::string_view name;
    std::optional<double> index;  ///< One that is no number fits no node.

    explicit Label(std::string_view text) : name(name_in(text)) {
      if (name != text) {
        const std::string_view digits = text.substr(name.size() + 1, text.size() - name.size() - 2);
        index = text.ends_with(']') ? parse_number(digits).value_or(-1) : -1;
      }
    }
  };

  /// This state matches nothing more.
  static constexpr std::size_t kDead = SIZE_MAX;

  std::uint32_t top() const { return static_cast<std::uint32_t>(index_.edges_into_.size() - 1); }

  /// A bare name fits each of several twins, and `[0]` fits an only child.
  static bool fits(const Label& label, const Edge& edge) {
    return label.index.value_or(edge.index) == edge.index && label.name == edge.node->name();
  }

  std::span<const std::uint32_t> edges_that_may_fit(const Label& label) const {
    const auto list_in = [](const auto& lists, const auto& key) {
      const auto found = lists.find(key);
      return found != lists.end() ? std::span(found->second) : std::span<const std::uint32_t>();
    };
    return label.index ? list_in(index_.edges_by_label_, label_hash(label.name, *label.index))
                       : list_in(index_.edges_by_name_, label.name);
  }

  /// Every match passes an edge of each label. So only the edges above and below those of one label
  /// count, and one with an index has the fewest.
  void gather_edges() {
    const Label* anchor = &labels_.back();
    for (const Label& label : labels_) {
      if (label.index && edges_that_may_fit(label).size() < edges_that_may_fit(*anchor).size()) {
        anchor = &label;
      }
    }
    const std::span<const std::uint32_t> own = edges_that_may_fit(*anchor);
    edges_.assign(own.begin(), own.end());
    add_edges_above();
    if (anchor != &labels_.back()) {
      add_edges_below(own);
    }
    std::ranges::sort(edges_);
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
  }

  void add_edges_below(std::span<const std::uint32_t> tops) {
    const std::vector<Edge>& all = index_.edges_;
    std::vector<bool> is_seen(index_.edges_into_.size());
    std::size_t next = edges_.size();
    edges_.insert(edges_.end(), tops.begin(), tops.end());
    for (; next < edges_.size(); ++next) {
      if (const std::uint32_t below = all[edges_[next]].below; below != kNone && !is_seen[below]) {
        is_seen[below] = true;
        for (const Edge& edge :
             run_of(std::span(all), below, [](const Edge& own) { return own.parent; })) {
          edges_.push_back(static_cast<std::uint32_t>(&edge - all.data()));
        }
      }
    }
  }

  void add_edges_above() {
    std::vector<bool> is_seen(index_.edges_into_.size());
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      if (const std::uint32_t parent = index_.edges_[edges_[i]].parent; !is_seen[parent]) {
        is_seen[parent] = true;
        edges_.insert(edges_.end(), index_.edges_into_[parent].begin(),
                      index_.edges_into_[parent].end());
      }
    }
  }

  /// Returns the state if the edge takes a label, and the state if it does not. With gaps, all but
  /// the last label are taken greedily, so that each node is counted once.
  std::array<std::size_t, 2> states_after(const Edge& edge, std::size_t state) const {
    const bool is_fit = fits(labels_[state], edge);
    const bool may_pass = fit_ == Fit::WithGaps ? !is_fit || state + 1 == labels_.size()
                                                : fit_ == Fit::Tail && state == 0;
    return {is_fit ? state + 1 : kDead, may_pass ? state : kDead};
  }

  double count_below(std::uint32_t parent, std::size_t state) const {
    if (state >= labels_.size()) {
      return state == kDead ? 0 : 1;
    }
    const auto found = counts_.find(parent);
    return found != counts_.end() ? found->second[state] : 0;
  }

  /// Returns the edge that leads to the match of that rank, and advances the state and the rank.
  const Edge& step_down(std::uint32_t parent, std::size_t& state, double& rank) const {
    const auto edges = run_of(std::span(edges_), parent,
                              [&](std::uint32_t number) { return index_.edges_[number].parent; });
    for (const std::uint32_t number : edges) {
      const Edge& edge = index_.edges_[number];
      for (const std::size_t next : states_after(edge, state)) {
        if (rank < count_below(edge.below, next)) {
          state = next;
          return edge;
        }
        rank -= count_below(edge.below, next);
      }
    }
    state = labels_.size();
    return index_.edges_[edges.back()];
  }

  const NameIndex& index_;
  bool is_from_top_;
  std::vector<Label> labels_;
  std::vector<std::uint32_t> edges_;
  Fit fit_ = Fit::Tail;
  /// Each parent has the number of matches below it, for each state.
  std::unordered_map<std::uint32_t, std::vector<double>> counts_;
};

NameIndex::NameIndex(const Node& root, std::span<const std::string_view> paths) : root_(root) {
  std::set<std::uint64_t> bits;
  for (const std::string_view path : paths) {
    for (const std::string_view label : labels_of(path)) {
      bits.insert(name_bits(name_in(label)));
    }
  }
  // With more names than this, testing them costs more than it saves.
  constexpr std::size_t kMostTested = 64;
  wanted_bits_ = bits.size() <= kMostTested ? std::vector(bits.begin(), bits.end())
                                            : std::vector<std::uint64_t>{0};
  std::unordered_map<const Node*, std::uint32_t> numbers;
  for (const Node* parent :
       parts_bottom_up(root, is_parent, [&](const Node& node) { return may_hold_a_name(node); })) {
    add_edges(*parent, numbers);
  }
}

bool NameIndex::may_hold_a_name(const Node& node) const {
  const std::uint64_t filter = node.name_filter();
  return filter != 0 && std::ranges::any_of(wanted_bits_, [&](std::uint64_t bits) {
           return (filter & bits) == bits;
         });
}

void NameIndex::add_edges(const Node& parent,
                          std::unordered_map<const Node*, std::uint32_t>& numbers) {
  struct Twins {
    int count = 0;
    const Node* placeholder = nullptr;
  };
  const auto number = static_cast<std::uint32_t>(edges_into_.size());
  std::unordered_map<std::string_view, Twins> twins;
  const auto visit = [&](const Child& child, std::uint32_t position,
                         std::uint32_t before) -> std::optional<std::uint32_t> {
    const Node& node = *child.node;
    if (!may_hold_a_name(node)) {
      return std::nullopt;
    }
    const auto step = static_cast<std::uint32_t>(steps_.size());
    steps_.push_back({before, position});
    if (!node.is_named()) {
      return step;
    }
    const auto found = numbers.find(body_of(node));
    const std::uint32_t below = found != numbers.end() ? found->second : kNone;
    const auto edge = static_cast<std::uint32_t>(edges_.size());
    Twins& same = twins[node.name()];
    edges_.push_back({&node, number, below, step, same.count++, same.placeholder});
    same.placeholder = node.is(GroupKind::Placeholder) ? &node : same.placeholder;
    edges_by_name_[node.name()].push_back(edge);
    edges_by_label_[label_hash(node.name(), edges_.back().index)].push_back(edge);
    if (below != kNone) {
      edges_into_[below].push_back(edge);
    }
    return std::nullopt;
  };
  walk_down(parent, kNone, visit);
  numbers.emplace(&parent, number);
  edges_into_.emplace_back();
}

NameIndex::Search NameIndex::search(std::string_view path) const {
  Search search(*this, path);
  const bool is_whole = path.starts_with('/') && search.count_matches(Search::Fit::Whole) > 0;
  if (!is_whole && search.count_matches(Search::Fit::Tail) == 0) {
    search.count_matches(Search::Fit::WithGaps);
  }
  return search;
}

NameIndex::Match NameIndex::find(std::string_view path) const {
  if (labels_of(path).empty()) {
    return {1};
  }
  const Search found = search(path);
  return found.count() > 0 ? found.match(0) : Match{};
}

std::string NameIndex::failure(std::string_view path) const {
  constexpr int kMostListed = 6;
  const Search found = search(path);
  if (found.count() == 0) {
    return "no node is named " + quote(path) + missing_name_hint(root_, path);
  }
  std::vector<std::string> candidates;
  for (int rank = 0; rank < kMostListed && rank < found.count(); ++rank) {
    candidates.push_back(path_of(root_, found.match(rank).route));
  }
  return fmt::format("{} could be any of {}; give more of the path, such as {}", quote(path),
                     counted(found.count(), "node"), listed(candidates, "or"));
}

}  // namespace nr
