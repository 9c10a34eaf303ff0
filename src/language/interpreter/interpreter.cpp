// The interpreter's main loop, and the statements that open no block.

#include "language/interpreter/interpreter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "base/limits.h"
#include "base/text.h"
#include "language/interpreter/top_level.h"
#include "language/statements/leaves.h"
#include "language/statements/print.h"

namespace nr {

Interpreter::Interpreter(const InterpreterContext& context)
    : context_(context),
      materials_(context_.declarations, context_.rules, context_.assets, context_.calculator,
                 context_.reporter) {
  context_.calculator.set_locator(this);
}

Interpreter::Extras& Interpreter::extras_of(Block& block) {
  if (!block.extras) {
    block.extras = std::make_unique<Extras>();
  }
  return *block.extras;
}

NodePtr Interpreter::build_scene() {
  if (context_.cache.root) {
    return context_.cache.root;
  }
  const Statement file = whole_file(context_.sources.main());
  blocks_.push_back({.statement = file, .runs_once = true});
  units_.push_back({.after_arguments = scope().enter_block()});
  follow(file.body(), 0, false);
  do {
    run_until(0);
    settle_children();
  } while (begin_next_pass());
  // Materials and tracks that nothing uses are read too, so that their errors are found.
  for (const Statement& material : context_.declarations.materials.all()) {
    materials_.chosen_by(material);
  }
  for (std::size_t i = 0; i < context_.declarations.tracks.all().size(); ++i) {
    context_.calculator.read_track_once(i);
  }
  assert(blocks_.size() == 1 && cursors_.empty());
  Group root;
  root.children = std::move(block().children);
  context_.cache.root = make_node(std::move(root), {}, {}, block().dependencies & ~kPassedFromTime);
  if (units_.back().references && !context_.reporter.has_errors()) {
    references().verify(*context_.cache.root, context_.reporter);
  }
  return context_.cache.root;
}

void Interpreter::run_until(std::size_t cursors) {
  while (cursors_.size() > cursors) {
    Cursor& cursor = cursors_.back();
    if (cursor.run) {
      block().static_runs.advance(*cursor.run, cursor.rest, block().children.size(),
                                  block().material);
    }
    if (cursor.rest.empty()) {
      end_cursor();
    } else if (!skip_static_run(cursor)) {
      const Statement statement = running_ = cursor.rest.take_first();
      if (statement.entry().is_tentative ||
          (!cursor.rest.empty() && cursor.rest.begin().entry().is_tentative)) {
        skip_taken_words(statement, cursor.rest, context_.calculator, context_.reporter);
      }
      run(statement);
    }
  }
}

void Interpreter::follow(Statement::Range statements, Site site, bool ends_block) {
  // The first two change their children after they are added, which a run's node would hide. In a
  // solid it would make several children one.
  const bool edits_children = block().kind == GroupKind::Node ||
                              (blocks_.size() == 1 && context_.rules.repeat_replaces) ||
                              is_solid(block().kind);
  Cursor& cursor = cursors_.emplace_back(Cursor{statements, site, ends_block});
  if (!statements.empty() && runs_once(statements.begin()) && !edits_children) {
    cursor.run = Run{statements, statements};
  }
}

bool Interpreter::runs_once(const Statement& statement) {
  return block().runs_once && context_.sources.is_reached_one_way(statement.tree());
}

bool Interpreter::skip_static_run(Cursor& cursor) {
  const auto found = context_.cache.runs.find(&cursor.rest.begin().entry());
  if (found == context_.cache.runs.end()) {
    return false;
  }
  const CachedRun& cached = found->second;
  add_child(cached.node);
  if (cached.last_material) {
    set_material(cached.last_material);
  }
  cursor.rest = cached.rest;
  cursor.run = Run{cursor.rest, cursor.rest};
  block().has_skipped = true;
  return true;
}

void Interpreter::end_cursor() {
  const Cursor done = std::move(cursors_.back());
  cursors_.pop_back();
  if (done.run) {
    block().static_runs.end(*done.run);
  }
  if (!done.ends_block) {
    return;
  }
  const bool goes_on = (block().kind == GroupKind::Repeat && begin_iteration()) ||
                       (block().kind == GroupKind::Skeleton && dress_next_segment()) ||
                       (block().kind == GroupKind::Model && open_next_part());
  if (!goes_on) {
    close_block();
  }
}

/// Gathers a block's static children and solves its Reaches, which ends all changes to them. A
/// block that will run again in this frame gains from gathering as one that moves does.
void Interpreter::settle_children() {
  Block& done = block();
  Dependencies all = done.dependencies | done.steps.dependencies;
  for (const Child& child : done.children) {
    all |= child.node->summary().dependencies;
  }
  if (is_timed(all) || is_pending(all)) {
    done.static_runs.gather(done.children, context_.cache);
  }
  if (is_pending(done.dependencies)) {
    done.dependencies &= ~kPending;
    done.children.push_back({make_placeholder(), nullptr});
  }
  pose_children();
}

void Interpreter::run(const Statement& statement) {
  count_statement(statement);
  const Keyword keyword = statement.keyword();
  if (is_step(keyword)) {
    return add_step(statement);
  }
  if (keyword == Keyword::Model) {
    return open_model(statement);
  }
  if (is_shape(keyword) || is_light(keyword) || is_camera(keyword) ||
      keyword == Keyword::Background) {
    return add_leaf(statement);
  }
  if (is_material(keyword) || keyword == Keyword::MaterialIndex) {
    return choose_material(statement);
  }
  if (is_joint_field(keyword)) {
    return add_joint_field(statement);
  }
  switch (keyword) {
    case Keyword::Group:
      open_group(statement, GroupKind::Group);
      return;
    case Keyword::Transform:
      open_group(statement, GroupKind::Transform);
      return;
    case Keyword::Lights:
      open_group(statement, GroupKind::Lights);
      return;
    case Keyword::Union:
      open_group(statement, GroupKind::Union);
      return;
    case Keyword::Intersection:
      open_group(statement, GroupKind::Intersection);
      return;
    case Keyword::Difference:
      open_group(statement, GroupKind::Difference);
      return;
    case Keyword::Node:
      open_group(statement, GroupKind::Node);
      return;
    case Keyword::Joint:
      open_group(statement, GroupKind::Joint);
      return;
    case Keyword::Reach:
      return add_reach(statement);
    case Keyword::Skeleton:
      return open_skeleton(statement);
    case Keyword::MaterialComponent:
      return choose_own_material(statement);
    case Keyword::Repeat:
      return open_repeat(statement);
    case Keyword::Instance:
      return open_instance(statement);
    case Keyword::Children:
      return add_children(statement);
    case Keyword::If:
      return branch(statement);
    case Keyword::Include:
      return follow(whole_file(*context_.sources.included_by(statement)).body(), site_of(statement),
                    false);
    case Keyword::Let:
    case Keyword::Param:
      return bind_constant(statement);
    case Keyword::Print:
      return print(statement);
    case Keyword::Assert:
      block().dependencies |= check_assertion(fields_of(statement));
      return;
    case Keyword::Hide: {
      Extras& model = extras_of(blocks_[blocks_.size() - 2]);
      model.model.parts[model.parts_opened - 1].is_hidden = true;
      return;
    }
    case Keyword::Materials:
      return add_palette(statement);
    default:
      return;  // A declaration or a count, which are read elsewhere.
  }
}

void Interpreter::count_statement(const Statement& statement) {
  if (++statements_run_ + context_.calculator.extra_steps() > most_steps_) {
    context_.reporter.stop(
        statement.span(),
        "this scene runs more statements than " + limit_text(Limit::Steps) +
            "; make what is repeated a Define, which runs once for equal arguments");
  }
}

NodeLabel Interpreter::label_of(const Statement& statement, std::string_view name,
                                Dependencies dependencies) {
  return {name, statement.span(), dependencies & ~kPassedFromTime};
}

void Interpreter::add_child(NodePtr node) {
  if (blocks_.size() == 1 && context_.rules.repeat_replaces) {
    drop_replaced(*node);
  }
  block().has_child = true;
  block().static_runs.note_dependencies(node->summary().dependencies);
  block().children.push_back({std::move(node), block().material});
}

void Interpreter::drop_replaced(const Node& later) {
  if (!later.is(GroupKind::Group) && !later.is(GroupKind::Lights)) {
    return;
  }
  std::vector<Child>& children = block().children;
  const auto earlier = std::find_if(children.begin(), children.end(), [&](const Child& child) {
    return child.node->is(later.group_kind()) &&
           equal_ignoring_case(child.node->span().text(), later.span().text());
  });
  if (earlier != children.end()) {
    context_.reporter.warning(
        later.span(),
        fmt::format("in {}, a second top-level {} replaces the first; to keep both, make them one",
                    context_.rules.name, kind_of(later)),
        {remark_at(earlier->node->span(), "this one is dropped")});
    block().dependencies |= earlier->node->summary().dependencies;
    children.erase(earlier);
  }
}

void Interpreter::add_leaf(const Statement& statement) {
  const auto& cached = context_.cache.blocks;
  if (const auto found = cached.find(&statement.entry()); found != cached.end()) {
    return add_child(found->second.node);
  }
  const Keyword keyword = statement.keyword();
  Fields fields = fields_of(statement);
  Content content = Background{};
  if (is_shape(keyword)) {
    content = read_shape(fields, context_.rules, context_.assets, context_.builder);
  } else if (is_light(keyword)) {
    content = read_light(fields, context_.rules);
  } else if (is_camera(keyword)) {
    content = read_sized_camera(fields);
  } else {
    content = read_background(fields, context_.assets);
  }
  NodePtr node = context_.builder.add(std::move(content),
                                      label_of(statement, statement.name(), fields.dependencies()));
  if (is_pending(fields.dependencies())) {
    references().note_waiting(node, context_.calculator.latest_reference());
  } else if (node->summary().primitives > 1 && runs_once(statement)) {
    context_.cache.blocks[&statement.entry()] = {node, nullptr};  // A curve's mesh is made anew.
  }
  add_child(std::move(node));
}

void Interpreter::add_step(const Statement& statement) {
  if (statement.is_damaged()) {
    return;
  }
  if (block().kind != GroupKind::Transform) {
    return context_.reporter.error(
        statement.span(),
        quote(statement.word()) +
            " is a step, so it or the Include of its file stands at the start of a Transform");
  }
  if (block().has_child) {
    return context_.reporter.error(
        statement.span(), fmt::format("the step {} comes after a child; move it up, since a "
                                      "Transform lists its steps first",
                                      quote(statement.word())));
  }
  apply_step(block().steps, fields_of(statement), context_.rules);
  note_pending_matrix();
}

void Interpreter::bind_constant(const Statement& statement) {
  Calculator& calculator = context_.calculator;
  if (statement.keyword() == Keyword::Let) {
    scope().bind(statement.name(),
                 {runs_once(statement) ? value_once(statement, false, context_.cache, calculator)
                                       : calculator.value_of(statement, 0)});
  } else if (const auto position = context_.declarations.parameters.find(statement.name())) {
    // A Param is seen everywhere, but from here on it also hides an earlier Let.
    scope().bind(statement.name(), {calculator.parameter(*position)});
  }
}

void Interpreter::choose_material(const Statement& statement) {
  const bool is_named = defines_material(statement);
  if (is_named && context_.declarations.materials.holds(statement)) {
    return;
  }
  constexpr std::int64_t kStepsOfAMaterial = 5;
  context_.calculator.add_steps(statement.entry().has_body ? kStepsOfAMaterial : 0);
  const ChosenMaterial chosen = materials_.chosen_by(statement);
  if (is_named) {
    const bool is_known = chosen.material && !is_pending(chosen.dependencies);
    const Value value =
        is_known ? Value(chosen.material) : Unknown{context_.calculator.latest_reference()};
    return scope().bind(statement.name(), {{value, chosen.dependencies, statement.name_span()}});
  }
  set_material(chosen.material);
  block().dependencies |= chosen.dependencies;
  block().static_runs.note_dependencies(chosen.dependencies);
}

void Interpreter::set_material(MaterialPtr material) {
  block().material = std::move(material);
  block().static_runs.note_material();
}

void Interpreter::choose_own_material(const Statement& component) {
  const std::optional<Statement> index = component.field(Keyword::Index);
  if (!index) {
    return fields_of(component).error("this component names no material; add one, as in 'index 0'");
  }
  const ChosenMaterial chosen = materials_.chosen_by(*index);
  extras().own_material = chosen.material;
  block().dependencies |= chosen.dependencies;
}

void Interpreter::add_palette(const Statement& statement) {
  const Binding binding = materials_.palette_of(statement);
  check_count(statement, binding.palette->materials.size(), "material");
  scope().bind(kPaletteName, binding);
  for (const Statement member : statement.body()) {
    if (defines_material(member)) {
      choose_material(member);
    }
  }
}

void Interpreter::branch(const Statement& statement) {
  const Choice choice = choose_branch(statement, cursors_.back().rest, context_.calculator);
  block().dependencies |= choice.dependencies;
  block().steps.may_be_singular |= is_timed(choice.dependencies);
  if (is_pending(choice.dependencies)) {
    return skip_unknown(choice.branches, true);
  }
  if (is_timed(choice.dependencies) &&
      std::ranges::any_of(choice.branches, may_change_references)) {
    block().dependencies |= kNamesChange;
  }
  follow(choice.chosen, site_of(statement), false);
}

/// A pass or a frame that would only repeat a line leaves it out.
void Interpreter::print(const Statement& statement) {
  Fields fields = fields_of(statement);
  const std::optional<std::string> line = line_to_print(fields);
  block().dependencies |= fields.dependencies();
  if (line && prints_) {
    const std::uint64_t hash = hash_in(site_of(statement), std::hash<std::string>()(*line));
    if (context_.cache.printed.insert(hash).second &&
        !context_.cache.printed_before.contains(hash)) {
      fmt::print(stderr, "{}\n", *line);
    }
  }
}

void Interpreter::check_count(const Statement& owner, std::size_t found, std::string_view noun) {
  std::optional<Statement> count;
  for (const Statement statement : owner.body()) {
    const Keyword keyword = statement.keyword();
    if (keyword == Keyword::Repeat || keyword == Keyword::If || keyword == Keyword::Include ||
        keyword == Keyword::Skipped) {
      return;  // What they add up to is not for the writer to count, or cannot be known.
    }
    count = keyword == Keyword::Count || keyword == Keyword::Count2003 ? statement : count;
  }
  if (!count || context_.reporter.has_errors() || is_pass_pending()) {
    return;
  }
  const double written = context_.calculator.number_of(*count, 0).value.number();
  if (written != static_cast<double>(found) && !std::isnan(written)) {
    context_.reporter.warning(
        count->span(),
        fmt::format("{} says {:g}, but this block has {}; correct the count, or "
                    "leave it out",
                    quote(count->word()), written, counted(static_cast<double>(found), noun)));
  }
}

}  // namespace nr
