// The interpreter's part in references: it asks them, marks what waits for them, and runs a unit
// again. references.h says how the passes fit together.

#include "language/interpreter/interpreter.h"

namespace nr {

References& Interpreter::references() {
  std::unique_ptr<References>& own = units_.back().references;
  own = own ? std::move(own) : std::make_unique<References>();
  return *own;
}

bool Interpreter::is_pass_pending() const {
  return units_.back().references && units_.back().references->has_open_questions();
}

void Interpreter::add_marker(Block& block, NodePtr marker) {
  if (marker) {
    block.children.push_back({std::move(marker), nullptr});
    block.static_runs.note_dependencies(kPending);
  }
}

/// Among a Transform's steps, the frame is the parent's times the steps so far. A Joint's fields
/// stand in the parent's frame too.
Located Interpreter::locate(const std::string& path, const Span& span, bool needs_only_origin) {
  constexpr std::int64_t kStepsOfAReference = 10;
  context_.calculator.add_steps(kStepsOfAReference);
  Block& inner = block();
  const Keyword keyword = running_.keyword();
  const bool is_among_steps = inner.kind == GroupKind::Transform && !inner.has_child &&
                              inner.statement.keyword() != Keyword::Bone && !makes_node(keyword) &&
                              keyword != Keyword::Reach;
  const bool is_in_parent = is_among_steps || is_among_joint_fields();
  const Site frame = hash_in(inner.site, is_in_parent ? UINT64_MAX : UINT64_MAX - 1);
  Located located = references().ask({frame, path, needs_only_origin}, span);
  if (!located.frame_from_node) {
    add_marker(is_in_parent ? blocks_[blocks_.size() - 2] : inner, references().marker_for(frame));
    inner.dependencies |= kPending;
  } else if (is_among_steps && is_pending(inner.steps.dependencies)) {
    located = {std::nullopt, kPending, extras().reference};
  } else if (is_among_steps) {
    located.frame_from_node =
        inverse(inner.steps.product).value_or(Affine{}) * *located.frame_from_node;
    located.dependencies |= inner.steps.dependencies;
  }
  return located;
}

/// Whether the running statement is a Joint's field, or a Let or an If that one follows.
bool Interpreter::is_among_joint_fields() {
  const Keyword keyword = running_.keyword();
  if (block().kind != GroupKind::Joint || (keyword != Keyword::Let && keyword != Keyword::If)) {
    return is_joint_field(keyword);
  }
  const auto is_later_field = [&](const Statement& statement) {
    return is_joint_field(statement.keyword()) && &statement.tree() == &running_.tree() &&
           statement.span().offset > running_.span().offset;
  };
  return !block().has_child &&
         std::ranges::any_of(statements_under({block().statement}, context_.sources),
                             is_later_field);
}

/// Whether the statement may add names to its block that its text does not show.
bool Interpreter::hides_names(const Statement& statement) {
  switch (statement.keyword()) {
    case Keyword::Instance:
      return statement.label().empty() &&
             (!context_.declarations.definitions.find(statement.name()) ||
              scope().find(statement.name()) != nullptr);
    case Keyword::Model:
    case Keyword::Skeleton:
      return statement.name().empty();
    default:
      return statement.keyword() == Keyword::Children;
  }
}

void Interpreter::note_pending_matrix() {
  if (is_pending(block().steps.dependencies) && extras().reference < 0) {
    extras().reference = context_.calculator.latest_reference();
  }
}

/// Adds a childless stand-in for a node that is pending. One that had an error gets none.
void Interpreter::add_unbuilt(const Statement& statement, Dependencies dependencies) {
  if (is_pending(dependencies)) {
    const NodePtr node = make_node(Group{}, name_in_paths(statement), statement.span(), kPending);
    references().note_waiting(node, context_.calculator.latest_reference());
    references().note_unbuilt(context_.calculator.latest_reference(), hides_names(statement));
    add_child(node);
  }
}

/// Whether these run is pending, so all that they might do is pending too.
void Interpreter::skip_unknown(const std::vector<Statement>& blocks, bool are_branches) {
  const int reference = context_.calculator.latest_reference();
  block().dependencies |= kPending;
  block().static_runs.note_dependencies(kPending);
  if (std::ranges::any_of(blocks, may_change_references)) {
    block().dependencies |= kNamesChange;
  }
  for (const Statement& statement : statements_under(blocks, context_.sources, true)) {
    count_statement(statement);
    references().note_unbuilt(reference, hides_names(statement));
    if (const std::string_view name = name_in_paths(statement); !name.empty()) {
      const NodePtr placeholder = make_placeholder(name, statement.span());
      references().note_waiting(placeholder, reference);
      add_marker(block(), placeholder);
    }
  }
  if (!are_branches) {
    return;
  }
  for (const Statement& statement : statements_under(blocks, context_.sources)) {
    const Keyword keyword = statement.keyword();
    const std::string_view name = name_bound_by(statement);
    if (!name.empty() && !context_.declarations.materials.holds(statement)) {
      scope().bind(name, {{Unknown{reference}, kPending}});
    } else if (is_step(keyword) || is_joint_field(keyword)) {
      extras().joint.give_up();
      block().steps.dependencies |= kPending;
      note_pending_matrix();
    } else if (keyword == Keyword::Reach) {
      add_marker(block(), references().marker_for_reach(reference));
    }
  }
}

/// The unit's statements have run. Returns whether they now run again, with more answers.
bool Interpreter::begin_next_pass() {
  if (!is_pass_pending() || context_.reporter.has_errors()) {
    return false;
  }
  Block& done = block();
  const Unit& unit = units_.back();
  const NodePtr graph = make_node(Group{done.kind, false, {}, done.children}, {}, {},
                                  done.dependencies & kNamesChange);
  const Dependencies more = is_timed(unit.argument_dependencies) ? kPassedFromTime : 0;
  if (!references().resolve(*graph, more, context_.reporter)) {
    return false;
  }
  scope().leave(unit.after_arguments);
  context_.builder.rewind_count(unit.nodes_before);
  done = Block{.statement = done.statement,
               .kind = done.kind,
               .mark = done.mark,
               .site = done.site,
               .runs_once = done.runs_once};
  follow(done.statement.statements(), done.site, unit.role != Unit::Role::File);
  return true;
}

}  // namespace nr
