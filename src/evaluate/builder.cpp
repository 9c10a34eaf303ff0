// The builder's main loop, and the statements that open no block.

#include "evaluate/builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "evaluate/leaves.h"
#include "evaluate/model_graph.h"
#include "evaluate/top_level.h"

namespace nr {
namespace {

/// The memory that one statement has taken beyond its own node's, counted in nodes.
std::int64_t parts_made_for(const Content& content) {
  constexpr std::int64_t kTrianglesInANode = 3;
  if (const auto* group = std::get_if<Group>(&content)) {
    return std::ssize(group->children);
  }
  const auto* shape = std::get_if<MeshShape>(&std::get<Shape>(content));
  return shape != nullptr && shape->mesh->path.empty()
             ? std::ssize(shape->mesh->triangles) / kTrianglesInANode
             : 0;
}

}  // namespace

Builder::Builder(const Workshop& workshop)
    : shop_(workshop),
      materials_(shop_.declarations, shop_.conventions, shop_.assets, shop_.calculator,
                 shop_.reporter),
      recursion_depths_(shop_.declarations.definitions.all().size()) {}

NodePtr Builder::build_scene() {
  if (shop_.memory.root) {
    return shop_.memory.root;
  }
  const Statement file = whole_file(shop_.sources.main());
  blocks_.push_back({.statement = file, .runs_once = true});
  follow(file.body(), false);
  run_all();
  // So that the errors of those that nothing uses are found too.
  for (const Statement& material : shop_.declarations.materials.all()) {
    materials_.chosen_by(material);
  }
  for (std::size_t i = 0; i < shop_.declarations.tracks.all().size(); ++i) {
    shop_.calculator.read_track_once(i);
  }
  settle_children();
  Group root;
  root.children = std::move(block().children);
  shop_.memory.root = make_node(std::move(root), {}, {}, block().reads & ~kPassedFromTime);
  return shop_.memory.root;
}

void Builder::run_all() {
  while (!cursors_.empty()) {
    Cursor& cursor = cursors_.back();
    if (cursor.run) {
      block().still.advance(*cursor.run, cursor.rest, block().children.size(), block().material);
    }
    if (cursor.rest.empty()) {
      end_cursor();
    } else if (!skip_still_run(cursor)) {
      run(cursor.rest.take_first());
    }
  }
}

void Builder::follow(Statement::Range statements, bool ends_block) {
  // These two change their children after they are added, which a run's node would hide.
  const bool edits_children =
      block().kind == GroupKind::Node || (blocks_.size() == 1 && shop_.conventions.repeat_replaces);
  Cursor& cursor = cursors_.emplace_back(Cursor{statements, ends_block});
  if (!statements.empty() && runs_once(statements.begin()) && !edits_children) {
    cursor.run = Run{statements, statements};
  }
}

bool Builder::runs_once(const Statement& statement) {
  return block().runs_once && shop_.sources.is_reached_one_way(statement.tree());
}

bool Builder::skip_still_run(Cursor& cursor) {
  const auto found = shop_.memory.runs.find(&cursor.rest.begin().entry());
  if (found == shop_.memory.runs.end()) {
    return false;
  }
  const RememberedRun& remembered = found->second;
  add_child(remembered.node);
  if (remembered.last_material) {
    set_material(remembered.last_material);
  }
  cursor.rest = remembered.rest;
  cursor.run = Run{cursor.rest, cursor.rest};
  block().has_skipped = true;
  return true;
}

void Builder::end_cursor() {
  const Cursor done = std::move(cursors_.back());
  cursors_.pop_back();
  if (done.run) {
    block().still.end(*done.run);
  }
  if (!done.ends_block) {
    return;
  }
  const bool goes_on = (block().kind == GroupKind::Repeat && begin_iteration()) ||
                       (block().kind == GroupKind::Skeleton && dress_next_segment());
  if (!goes_on) {
    close_block();
  }
}

/// The last that happens to a block's children.
void Builder::settle_children() {
  Block& done = block();
  const bool moves = is_timed(done.reads | done.steps.reads) ||
                     std::any_of(done.children.begin(), done.children.end(), [](const Child& at) {
                       return is_timed(at.node->summary().reads);
                     });
  if (moves) {
    done.still.gather(done.children, shop_.memory);
  }
  solve_reaches();
}

void Builder::run(const Statement& statement) {
  count_statement(statement);
  const Keyword keyword = statement.keyword();
  if (is_step(keyword)) {
    return add_step(statement);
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
      return open_group(statement, GroupKind::Group);
    case Keyword::Transform:
      return open_group(statement, GroupKind::Transform);
    case Keyword::Lights:
      return open_group(statement, GroupKind::Lights);
    case Keyword::Node:
      return open_group(statement, GroupKind::Node);
    case Keyword::Joint:
      return open_group(statement, GroupKind::Joint);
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
    case Keyword::If:
      return branch(statement);
    case Keyword::Include:
      return follow(whole_file(*shop_.sources.included_by(statement)).body(), false);
    case Keyword::Let:
      return shop_.calculator.scope().bind(statement.name(),
                                           {shop_.calculator.value_of(statement, 0)});
    case Keyword::Param:
      // It is seen everywhere, but from here on it also hides an earlier Let.
      if (const auto position = shop_.declarations.parameters.find(statement.name())) {
        shop_.calculator.scope().bind(statement.name(), {shop_.calculator.parameter(*position)});
      }
      return;
    case Keyword::Materials:
      return add_palette(statement);
    default:
      return;  // A declaration or a count, which are read elsewhere.
  }
}

void Builder::count_statement(const Statement& statement) {
  if (++statements_run_ + shop_.calculator.extra_steps() > most_steps_) {
    shop_.reporter.stop(
        statement.span(),
        "this scene runs more statements than " + limit_text(Limit::Steps) +
            "; make what is repeated a Define, which runs once for equal arguments");
  }
}

void Builder::count_nodes(const Statement& statement, std::int64_t count) {
  nodes_made_ += count;
  if (nodes_made_ > limit_of(Limit::Nodes)) {
    shop_.reporter.stop(statement.span(),
                        "this scene has more nodes in memory than " + limit_text(Limit::Nodes) +
                            "; make what is repeated a Define, whose instances share one copy");
  }
}

NodePtr Builder::new_node(Content content, const Statement& statement, std::string_view name,
                          Reads reads) {
  count_nodes(statement, 1);
  return make_node(std::move(content), std::string(name), statement.span(),
                   reads & ~kPassedFromTime);
}

void Builder::add_child(NodePtr node) {
  if (blocks_.size() == 1 && shop_.conventions.repeat_replaces) {
    drop_replaced(*node);
  }
  block().has_child = true;
  block().still.note_reads(node->summary().reads);
  block().children.push_back({std::move(node), block().material});
}

void Builder::drop_replaced(const Node& later) {
  if (!later.is(GroupKind::Group) && !later.is(GroupKind::Lights)) {
    return;
  }
  std::vector<Child>& children = block().children;
  const auto earlier = std::find_if(children.begin(), children.end(), [&](const Child& child) {
    return child.node->is(later.group()->kind) &&
           equal_ignoring_case(child.node->span().text(), later.span().text());
  });
  if (earlier != children.end()) {
    shop_.reporter.warning(
        later.span(),
        fmt::format("in {}, a second top-level {} replaces the first; to keep both, make them one",
                    shop_.conventions.name, kind_of(later)),
        {remark_at(earlier->node->span(), "this one is dropped")});
    block().reads |= earlier->node->summary().reads;
    children.erase(earlier);
  }
}

void Builder::add_leaf(const Statement& statement) {
  const auto& remembered = shop_.memory.blocks;
  if (const auto found = remembered.find(&statement.entry()); found != remembered.end()) {
    return add_child(found->second.node);
  }
  const Keyword keyword = statement.keyword();
  Fields fields = fields_of(statement);
  Content content = Background{};
  if (keyword == Keyword::Model) {
    content = read_model(fields, shop_.assets,
                         [&](std::int64_t count) { count_nodes(statement, count); });
  } else if (is_shape(keyword)) {
    content = read_shape(fields, shop_.conventions, shop_.assets);
    count_nodes(statement, parts_made_for(content));
  } else if (is_light(keyword)) {
    content = read_light(fields, shop_.conventions);
  } else if (is_camera(keyword)) {
    content = read_camera(fields);
  } else {
    content = read_background(fields, shop_.assets);
  }
  NodePtr node = new_node(std::move(content), statement, statement.name(), fields.reads());
  if (node->summary().primitives > 1 && runs_once(statement)) {
    shop_.memory.blocks[&statement.entry()] = {node, nullptr};  // A curve's mesh is made anew.
  }
  add_child(std::move(node));
}

void Builder::add_step(const Statement& statement) {
  if (statement.is_damaged()) {
    return;
  }
  if (block().kind != GroupKind::Transform) {
    return shop_.reporter.error(
        statement.span(),
        quote(statement.word()) +
            " is a step, so it or the Include of its file stands at the start of a Transform");
  }
  if (block().has_child) {
    return shop_.reporter.error(statement.span(),
                                fmt::format("the step {} comes after a child; move it up, since a "
                                            "Transform lists its steps first",
                                            quote(statement.word())));
  }
  apply_step(block().steps, fields_of(statement), shop_.conventions);
}

void Builder::choose_material(const Statement& statement) {
  if (!defines_material(statement)) {
    constexpr std::int64_t kStepsOfAMaterial = 5;
    shop_.calculator.add_steps(statement.entry().has_body ? kStepsOfAMaterial : 0);
    const ChosenMaterial chosen = materials_.chosen_by(statement);
    set_material(chosen.material);
    block().reads |= chosen.reads;
    block().still.note_reads(chosen.reads);
  }
}

void Builder::set_material(MaterialPtr material) {
  block().material = std::move(material);
  block().still.note_material();
}

void Builder::choose_own_material(const Statement& component) {
  const std::optional<Statement> index = component.field(Keyword::Index);
  if (!index) {
    return fields_of(component).error("this component names no material; add one, as in 'index 0'");
  }
  const ChosenMaterial chosen = materials_.chosen_by(*index);
  block().own_material = chosen.material;
  block().reads |= chosen.reads;
}

void Builder::add_palette(const Statement& statement) {
  const Binding binding = materials_.palette_of(statement);
  check_count(statement, binding.palette->materials.size(), "material");
  shop_.calculator.scope().bind(kPaletteName, binding);
}

void Builder::branch(const Statement& statement) {
  const Choice choice = choose_branch(statement, cursors_.back().rest, shop_.calculator);
  block().reads |= choice.reads;
  block().steps.may_be_flat |= is_timed(choice.reads);

  follow(choice.chosen, false);
}

void Builder::check_count(const Statement& owner, std::size_t found, std::string_view noun) {
  std::optional<Statement> count;
  for (const Statement statement : owner.body()) {
    const Keyword keyword = statement.keyword();
    if (keyword == Keyword::Repeat || keyword == Keyword::If || keyword == Keyword::Include ||
        keyword == Keyword::Skipped) {
      return;  // What they add up to is not for the writer to count, or cannot be known.
    }
    count = keyword == Keyword::Count || keyword == Keyword::Count2003 ? statement : count;
  }
  if (!count || shop_.reporter.has_errors()) {
    return;
  }
  const double written = shop_.calculator.value_of(*count, 0).number;
  if (written != static_cast<double>(found) && !std::isnan(written)) {
    shop_.reporter.warning(
        count->span(),
        fmt::format("{} says {:g}, but this block has {}; correct the count, or "
                    "leave it out",
                    quote(count->word()), written, counted(static_cast<double>(found), noun)));
  }
}

}  // namespace nr
