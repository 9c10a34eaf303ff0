#include "language/interpreter/references.h"

#include <fmt/format.h>

#include "base/text.h"
#include "language/statements/motion/pose.h"
#include "math/hash.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

bool starts_with(const Route& route, const Route& start) {
  return std::ranges::mismatch(start, route).in1 == start.end();
}

bool is_waiting(const Node& node) {
  return node.is_group() && !node.is(GroupKind::Definition) && is_pending(node.own_dependencies());
}

/// Whether it waits for arguments, so that nothing inside it has been made.
bool is_unbuilt(const Node& node) {
  return is_waiting(node) && node.children().empty() && !can_turn(node);
}

bool only_turns_about_origin(const Node& node) {
  return !node.axes().empty() && std::ranges::none_of(node.axes(), &JointAxis::slides);
}

std::uint64_t hash_of_way(const Node& graph, const Route& route) {
  std::uint64_t hash = 0;
  for (const Node* node : nodes_on(graph, route)) {
    hash = node->is_named() ? hash_in(hash, node->span().offset) : hash;
  }
  return hash;
}

}  // namespace

NodePtr make_placeholder(std::string_view name, const Span& span, Dependencies more) {
  return make_node(Group{GroupKind::Placeholder, false, {}, {}}, name, span, kPending | more);
}

/// Reads the graph of one pass.
class References::Pass {
 public:
  Pass(const References& references, const Node& graph)
      : references_(references), graph_(graph), index_(graph, paths_of(references)) {
    find_markers();
  }

  struct Attempt {
    std::optional<Located> answer = std::nullopt;
    const Node* blocker = nullptr;  ///< With neither, the path names no node, or several.
    std::uint64_t node = 0;
    bool may_change = false;  ///< A node that is not built yet may give the path another meaning.
  };

  /// Only the nodes below the two routes' last common one count, so what is above may be pending,
  /// singular or moving.
  Attempt attempt(const Question& question, bool waits_for_reaches) const {
    const NameIndex::Match match = index_.find(question.path);
    if (match.count != 1 || match.earlier_placeholder != nullptr) {
      return {std::nullopt,
              match.count == 0 ? unbuilt_node_on(question.path) : match.earlier_placeholder};
    }
    const auto marked = blocks_.find(references_.markers_.at(question.frame).get());
    // A frame that is missing from the graph is not drawn, so any answer will do.
    const Route& own = marked != blocks_.end() ? marked->second : match.route;
    const auto common =
        static_cast<std::size_t>(std::ranges::mismatch(own, match.route).in1 - own.begin());
    const Way to_frame = way_down(own, common, false, waits_for_reaches);
    const Way to_node =
        way_down(match.route, common, question.needs_only_origin, waits_for_reaches);
    if (to_node.blocker != nullptr || to_frame.blocker != nullptr) {
      return {std::nullopt, to_node.blocker != nullptr ? to_node.blocker : to_frame.blocker};
    }
    const bool moves =
        to_frame.moves || to_node.moves || (graph_.summary().dependencies & kNamesChange) != 0;
    return {Located{inverse(to_frame.matrix).value_or(Affine{}) * to_node.matrix,
                    kDependsOnReference | kDependsOnAnyParameter | (moves ? kDependsOnTime : 0)},
            nullptr, hash_of_way(graph_, match.route),
            (match.is_fallback && !references_.holding_up_.empty()) ||
                (references_.has_hidden_names_ && question.path.find('[') != std::string::npos)};
  }

  void report_deadlock(Reporter& reporter) const {
    std::vector<const Node*> blockers;
    for (const auto& [question, span] : references_.open_) {
      blockers.push_back(attempt(question, true).blocker);
      if (blockers.back() == nullptr) {
        reporter.error(span, index_.failure(question.path), scope_notes(question));
      }
    }
    if (std::ranges::count(blockers, nullptr) > 0) {
      return;
    }
    std::vector<std::size_t> chain;
    std::vector<bool> is_seen(blockers.size());
    std::size_t next = 0;
    while (!is_seen[next]) {
      is_seen[next] = true;
      chain.push_back(next);
      const auto awaited = static_cast<std::size_t>(references_.awaited_by(*blockers[next]));
      next = awaited < blockers.size() ? awaited : next;
    }
    chain.erase(chain.begin(), std::ranges::find(chain, next));
    report_loop(chain, blockers, reporter);
  }

 private:
  struct Way {
    Affine matrix;
    bool moves = false;
    const Node* blocker = nullptr;
  };

  static std::vector<std::string_view> paths_of(const References& references) {
    std::vector<std::string_view> paths;
    for (const auto& [question, span] : references.open_) {
      paths.emplace_back(question.path);
    }
    return paths;
  }

  void find_markers() {
    Route route;
    walk_down(graph_, std::size_t{0},
              [&](const Child& child, std::uint32_t position,
                  std::size_t depth) -> std::optional<std::size_t> {
                if (!is_pending(child.node->summary().dependencies)) {
                  return std::nullopt;
                }
                route.resize(depth);
                if (child.node->is(GroupKind::Placeholder) && !child.node->is_named()) {
                  blocks_.emplace(child.node.get(), route);
                }
                route.push_back(position);
                return depth + 1;
              });
  }

  /// Multiplies the matrices on the route, from the position `first` on.
  Way way_down(const Route& route, std::size_t first, bool needs_only_origin,
               bool waits_for_reaches) const {
    const std::vector<const Node*> nodes = nodes_on(graph_, route);
    Way way;
    const Node* stale = nullptr;
    for (std::size_t i = 0; i < nodes.size() && way.blocker == nullptr; ++i) {
      const Node& node = *nodes[i];
      const Dependencies own = node.own_dependencies();
      stale = node.is(GroupKind::Definition) && is_pending(own) ? &node : stale;
      if (i < first) {
        continue;
      }
      way.matrix = way.matrix * node.parent_from_local();
      way.moves |= node.is_group() && (own & kDependsOnTime) != 0;
      if (needs_only_origin && i + 1 == nodes.size() && only_turns_about_origin(node)) {
        break;
      }
      if (is_waiting(node)) {
        way.blocker = &node;
      } else if (stale != nullptr && &node != stale && (own & kDependsOnReference) != 0) {
        way.blocker = stale;
      } else if (waits_for_reaches && can_turn(node)) {
        way.blocker = unsolved_reach_above(route, i);
      }
    }
    return way;
  }

  const Node* unsolved_reach_above(const Route& route, std::size_t position) const {
    for (const NodePtr& marker : references_.reach_markers_) {
      const auto block = blocks_.find(marker.get());
      if (block != blocks_.end() && block->second.size() <= position &&
          starts_with(route, block->second)) {
        return marker.get();
      }
    }
    return nullptr;
  }

  const Node* unbuilt_node_on(std::string_view path) const {
    for (std::size_t end = path.find('/', 1); end != std::string_view::npos;
         end = path.find('/', end + 1)) {
      const std::vector<const Node*> nodes =
          nodes_on(graph_, index_.find(path.substr(0, end)).route);
      if (!nodes.empty() && is_unbuilt(*nodes.back())) {
        return nodes.back();
      }
    }
    return nullptr;
  }

  std::vector<Remark> scope_notes(const Question& question) const {
    std::vector<Remark> notes;
    if (index_.find(question.path).count > 0) {
      return notes;
    }
    if (!references_.holding_up_.empty()) {
      notes.push_back({std::nullopt,
                       "what waits for a reference is not built yet, so that reference cannot name "
                       "a node inside it"});
    }
    if (graph_.is(GroupKind::Definition)) {
      notes.push_back(
          {std::nullopt,
           "a definition is shared, and so is an instance's block, so a reference in one "
           "sees only its own nodes; ask for the point outside, and pass it in"});
    }
    return notes;
  }

  void report_loop(const std::vector<std::size_t>& chain, const std::vector<const Node*>& blockers,
                   Reporter& reporter) const {
    constexpr std::size_t kMostShown = 12;
    std::string text;
    std::vector<Remark> notes;
    for (std::size_t i = 0; i < std::min(chain.size(), kMostShown); ++i) {
      const std::string& path = references_.open_[chain[i]].first.path;
      const auto& [awaited, span] = references_.open_[chain[(i + 1) % chain.size()]];
      const Node& blocker = *blockers[chain[i]];
      text += quote(path) + " -> ";
      notes.push_back(remark_at(
          span, fmt::format("{} waits for this reference to {}",
                            blocker.name().empty() ? "the " + std::string(kind_of(blocker)) +
                                                         " on the way to " + quote(path)
                                                   : quote(blocker.name()),
                            quote(awaited.path))));
    }
    const auto& [first, span] = references_.open_[chain.front()];
    reporter.error(span,
                   fmt::format("these references form a loop: {}{}{}; place one of the nodes "
                               "without a reference",
                               text, chain.size() > kMostShown ? "... -> " : "", quote(first.path)),
                   chain.size() > 1 ? std::move(notes) : std::vector<Remark>());
  }

  const References& references_;
  const Node& graph_;
  NameIndex index_;
  std::unordered_map<const Node*, Route> blocks_;  ///< Each marker has the route to its block.
};

Located References::ask(const Question& question, const Span& span) {
  if (const auto answer = answers_.find(question); answer != answers_.end()) {
    return answer->second.located;
  }
  const auto [number, is_new] = numbers_.try_emplace(question, static_cast<int>(open_.size()));
  if (is_new) {
    open_.emplace_back(question, span);
  }
  return {std::nullopt, kPending, number->second};
}

NodePtr References::marker_for(Site frame) {
  NodePtr& marker = markers_[frame];
  if (marker) {
    return nullptr;
  }
  return marker = make_placeholder();
}

NodePtr References::marker_for_reach(int reference) {
  note_waiting(reach_markers_.emplace_back(make_placeholder()), reference);
  return reach_markers_.back();
}

void References::note_waiting(const NodePtr& node, int reference) {
  awaited_by_node_.try_emplace(node.get(), node, reference);
  awaited_by_place_.try_emplace({node->span().file, node->span().offset}, reference);
}

int References::awaited_by(const Node& node) const {
  if (const auto own = awaited_by_node_.find(&node); own != awaited_by_node_.end()) {
    return own->second.second;
  }
  const auto copied = awaited_by_place_.find({node.span().file, node.span().offset});
  return copied != awaited_by_place_.end() ? copied->second : -1;
}

bool References::resolve(const Node& graph, Dependencies more, Reporter& reporter) {
  const Pass pass(*this, graph);
  const std::size_t answered = answers_.size();
  // Nodes that are not built yet may change what a path means, or give a Reach its joints. So the
  // references that are sure go first, then those that such nodes wait for, and then the rest.
  enum class Round { Sure, HoldingUp, Rest };
  for (const Round round : {Round::Sure, Round::HoldingUp, Round::Rest}) {
    for (std::size_t i = 0; i < open_.size(); ++i) {
      const auto& [question, span] = open_[i];
      if (round == Round::HoldingUp && !holding_up_.contains(static_cast<int>(i))) {
        continue;
      }
      Pass::Attempt found = pass.attempt(question, round != Round::HoldingUp);
      if (found.answer && (round != Round::Sure || !found.may_change)) {
        found.answer->dependencies |= more;
        answers_.emplace(question, Answer{*found.answer, span, found.node});
      }
    }
    if (answers_.size() > answered) {
      References next;
      next.answers_ = std::move(answers_);
      *this = std::move(next);
      return true;
    }
  }
  pass.report_deadlock(reporter);
  return false;
}

void References::verify(const Node& graph, Reporter& reporter) const {
  std::vector<std::string_view> paths;
  for (const auto& [question, answer] : answers_) {
    paths.emplace_back(question.path);
  }
  const NameIndex index(graph, paths);
  for (const auto& [question, answer] : answers_) {
    const NameIndex::Match match = index.find(question.path);
    if (match.count != 1) {
      reporter.error(answer.span, index.failure(question.path));
    } else if (hash_of_way(graph, match.route) != answer.node) {
      reporter.error(
          answer.span,
          fmt::format("this reference is part of a loop: {} names {}, which is built only "
                      "once the reference has a value",
                      quote(question.path), path_of(graph, match.route)));
    }
  }
}

}  // namespace nr
