// The references of one definition, or of the file, and their answers.
//
// A reference may name a node that is written after it, or that a later `Reach` will move. So its
// first value is pending, and the pass goes on to build what it can. That pass's graph answers each
// reference whose way to its node is settled, and the statements run again. A chain of n
// references, each of which waits for the one before, takes n + 1 passes.
#pragma once

#include <map>
#include <set>

#include "language/expressions/calculator.h"
#include "scene/graph/name_index.h"

namespace nr {

/// Tells one run of a statement from all others, and is the same in every pass.
using Site = std::uint64_t;

class References {
 public:
  struct Question {
    Site frame = 0;
    std::string path;
    bool needs_only_origin = false;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
    auto operator<=>(const Question&) const = default;
  };

  /// Returns the answer from an earlier pass, or else a pending one.
  Located ask(const Question& question, const Span& span);
  /// Returns a node to add to the block of that frame, or null if this pass has one there.
  NodePtr marker_for(Site frame);
  /// Returns a node to add to a block that has a `Reach` whose joints are not known yet.
  NodePtr marker_for_reach(int reference);

  /// Says which reference a pending node waits for.
  void note_waiting(const NodePtr& node, int reference);
  /// Says that some nodes are not built yet, for want of this reference. With `hides_names`, it is
  /// not even known which names they add to their block.
  void note_unbuilt(int reference, bool hides_names) {
    holding_up_.insert(reference);
    has_hidden_names_ |= hides_names;
  }
  /// Returns -1 if that is not known.
  int awaited_by(const Node& node) const;

  bool has_open_questions() const { return !open_.empty(); }
  bool has_answers() const { return !answers_.empty(); }

  /// Answers what the graph of a pass settles, and starts the next pass. If it settles nothing, it
  /// reports why and returns false. Each answer depends on `more` too.
  bool resolve(const Node& graph, Dependencies more, Reporter& reporter);
  /// Reports the paths that the finished graph has made ambiguous, or leads elsewhere.
  void verify(const Node& graph, Reporter& reporter) const;

 private:
  class Pass;

  struct Answer {
    Located located;
    Span span;
    std::uint64_t node = 0;  ///< This is a hash of where the named nodes on its way were written.
  };

  std::map<Question, Answer> answers_;
  // These belong to the pass that is running. A reference's number is its position in `open_`.
  std::vector<std::pair<Question, Span>> open_;
  std::map<Question, int> numbers_;
  std::map<Site, NodePtr> markers_;
  std::vector<NodePtr> reach_markers_;
  std::set<int> holding_up_;
  bool has_hidden_names_ = false;
  std::unordered_map<const Node*, std::pair<NodePtr, int>> awaited_by_node_;
  /// A posed copy of a node has only its place in common with it.
  std::map<std::pair<const SourceFile*, std::uint32_t>, int> awaited_by_place_;
};

/// Returns a node that only says that its block is pending.
NodePtr make_placeholder(std::string_view name = {}, const Span& span = {}, Dependencies more = 0);

}  // namespace nr
