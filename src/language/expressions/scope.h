// Which constant a name means.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "language/syntax/tree.h"
#include "scene/value.h"

namespace nr {

/// Marks an argument that the instance computed from `time`. The definition's node does not read
/// `time` for that: other values would give another node.
constexpr Dependencies kPassedFromTime = 1U << 31U;

constexpr bool is_timed(Dependencies dependencies) {
  return (dependencies & (kDependsOnTime | kPassedFromTime)) != 0;
}

/// The bit of the Param at this position. Several share one when there are many.
constexpr Dependencies dependencies_of_parameter(std::size_t position) {
  return 16U << (position % 27);
}
constexpr Dependencies kDependsOnAnyParameter = 0x7FFF'FFF0;

constexpr bool is_pending(Dependencies dependencies) {
  return (dependencies & kPending) != 0;
}

/// A value, with what it was computed from.
struct Computed {
  Value value;
  Dependencies dependencies = 0;
  Span origin = {};  ///< It was written here, however many names have passed it on.
};

/// The materials of a `Materials` block. An entry is null if it had an error.
struct Palette {
  std::vector<MaterialPtr> materials;
  Span span;
  bool is_complete = false;  ///< This is false while its own members are read.
  bool is_damaged = false;   ///< A syntax error may have cost it a member.
};

// The current `Materials` block and the instance's own block are bound to names that no user can
// spell.
constexpr std::string_view kPaletteName = "{Materials}";
constexpr std::string_view kChildrenName = "{Children}";

/// A place at the top level, from which a declaration sees the top-level constants.
struct Viewpoint {
  std::size_t bindings_before = 0;
  /// 0 for the main file and what it includes at its top level. Each file that is included only
  /// inside some block has another.
  int region = 0;
};

struct Binding {
  Computed computed;
  std::shared_ptr<const Palette> palette = nullptr;
  /// A top-level `Materials` is evaluated only once it is needed, from where it stands.
  std::optional<Statement> unevaluated = std::nullopt;
  Viewpoint viewpoint = {};
};

using Bindings = std::vector<std::pair<std::string_view, Binding>>;

class Scope {
 public:
  /// What `leave` goes back to.
  struct Mark {
    std::size_t locals = 0;
    std::size_t floor = 0;
    std::optional<Viewpoint> viewpoint;
  };

  Mark enter_block() const { return {locals_.size(), floor_, viewpoint_}; }
  /// Hides the constants around it, and shows the top level as it is seen from `viewpoint`.
  Mark enter_declaration(Viewpoint viewpoint);
  void leave(const Mark& mark);

  void bind(std::string_view name, Binding binding);
  /// Returns what has been bound since the mark, in order.
  Bindings bound_since(const Mark& mark) const;
  void bind_at_top(std::string_view name, Binding binding, int region);
  Viewpoint end_of_top(int region) const { return {top_count_, region}; }

  /// An `If` that read these has a branch that binds the name. An empty name stands for any.
  void note_choice(std::string_view name, Dependencies dependencies) {
    (name.empty() ? any_choices_ : choices_[name]) |= dependencies & ~kPending;
  }
  /// What it may depend on which binding the name means.
  Dependencies choices_of(std::string_view name) const;
  /// Returns none at the top level, which sees only the constants above it.
  const std::optional<Viewpoint>& viewpoint() const { return viewpoint_; }
  bool is_local(std::string_view name) const;
  bool is_in_declaration() const { return viewpoint_.has_value(); }

  /// The innermost of that name, or the latest one at the top level before the viewpoint.
  const Binding* find(std::string_view name) const;
  /// The first of that name at the top level, wherever it stands.
  const Binding* find_first_at_top(std::string_view name) const;

  /// All that can be seen from here, for suggestions.
  std::vector<std::string_view> names() const;
  /// Whether a block around an instance has that name.
  bool hides(std::string_view name) const;

 private:
  static constexpr std::size_t kNone = SIZE_MAX;

  struct Local {
    std::string_view name;
    Binding binding;
    std::size_t hidden;  ///< The earlier local of the same name.
  };

  bool can_see(const Binding& at_top) const;

  std::vector<Local> locals_;
  std::unordered_map<std::string_view, std::size_t> newest_;
  std::size_t floor_ = 0;  ///< Locals below it lie outside the current declaration.
  std::optional<Viewpoint> viewpoint_;

  std::unordered_map<std::string_view, std::vector<Binding>> top_;
  std::size_t top_count_ = 0;

  std::unordered_map<std::string_view, Dependencies> choices_;
  Dependencies any_choices_ = 0;
};

}  // namespace nr
