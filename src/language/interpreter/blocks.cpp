// The interpreter's statements that open a block: groups and loops.

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "language/interpreter/forecast.h"
#include "language/interpreter/interpreter.h"

namespace nr {
namespace {

/// A block that ran fewer statements is quicker to build again than to keep.
constexpr std::int64_t kWorthCaching = 16;

void paint_own_children(const MaterialPtr& material, std::vector<Child>& children) {
  for (Child& child : children) {
    if (!child.material && !child.node->is(GroupKind::Node)) {
      child.material = material;
    }
  }
}

bool may_hold_shapes(const Statement& block) {
  bool may = false;
  block.for_each_inside([&](const Statement& inside) {
    const Keyword word = inside.keyword();
    may |= makes_node(word) && !is_light(word) && !is_camera(word);
  });
  return may;
}

}  // namespace

void Interpreter::open(Block block, Statement::Range body) {
  if (std::ssize(blocks_) > limit_of(Limit::Nesting)) {
    context_.reporter.stop(block.statement.span(), "with their instances, blocks nest here past " +
                                                       limit_text(Limit::Nesting));
  }
  block.statements_before = statements_run_;
  blocks_.push_back(std::move(block));
  follow(body, blocks_.back().site, true);
}

/// Returns false if the cache has its node. A block that makes its own children starts empty.
bool Interpreter::open_group(const Statement& statement, GroupKind kind) {
  const auto& cached = context_.cache.blocks;
  if (const auto found = cached.find(&statement.entry()); found != cached.end()) {
    finish_group(found->second);
    return false;
  }
  Block opened{statement, kind, scope().enter_block(), site_of(statement)};
  opened.runs_once = runs_once(statement);
  const bool starts_empty = kind == GroupKind::Repeat || kind == GroupKind::Model;
  open(std::move(opened), starts_empty ? Statement::Range{} : statement.body());
  return true;
}

void Interpreter::open_repeat(const Statement& statement) {
  block().has_child = true;
  if (context_.cache.blocks.contains(&statement.entry())) {
    return finish_group(context_.cache.blocks.at(&statement.entry()));
  }
  Computed over = context_.calculator.value_of(statement, 0);
  const bool is_over_list = !statement.label().empty();
  const std::optional<double> count =
      is_over_list ? static_cast<double>(over.value.items().size()) : as_whole(over.value.number());
  if (!over.value.is_known()) {
    return is_pending(over.dependencies) ? skip_unknown({statement}, false) : void();
  }
  if (is_over_list ? !over.value.is_list() : !over.value.is_number()) {
    return context_.calculator.report_kind(
        over, statement.operand_span(0), statement.word(),
        is_over_list ? "a list after 'in'; for a count, leave out the 'in'"
                     : fmt::format("a count; for each item, write Repeat {} in {}",
                                   statement.name(), statement.operand_span(0).text()));
  }
  if (!count || *count < 0) {
    return context_.reporter.error(statement.operand_span(0),
                                   bad_count_message(over.value.number()));
  }
  open_group(statement, GroupKind::Repeat);
  check_forecast(statement, *count);
  const bool changes_names = is_timed(over.dependencies) && may_change_references(statement);
  block().dependencies = over.dependencies | (changes_names ? kNamesChange : 0);
  over.value = is_over_list ? over.value : *count;
  extras().loop = {std::move(over), 0, 0, std::exchange(block().runs_once, false)};
}

void Interpreter::check_forecast(const Statement& repeat, double count) {
  constexpr double kWorthForecasting = 1000;
  if (!block().runs_once && count < kWorthForecasting) {
    return;
  }
  const Forecast forecast = forecast_of(repeat, count, context_.calculator, context_.reporter);
  const auto check = [&](double total, std::string_view noun, Limit limit) {
    if (exceeds(total, limit)) {
      context_.reporter.stop(
          repeat.operand_span(0),
          fmt::format("this Repeat would take the scene to {}, past {}; nest definitions that each "
                      "repeat the one below, since instances share one copy",
                      counted(std::min(total, 1e300), noun), limit_text(limit)));
    }
  };
  check(forecast.steps + static_cast<double>(statements_run_), "statement", Limit::Steps);
  check(forecast.nodes + static_cast<double>(context_.builder.nodes_made()), "node", Limit::Nodes);
}

bool Interpreter::begin_iteration() {
  pose_children();
  Block& repeat = block();
  Loop& loop = extras().loop;
  const Value& over = loop.over.value;
  loop.first_child = repeat.children.size();
  if (loop.index == (over.is_list() ? static_cast<double>(over.items().size()) : over.number())) {
    repeat.runs_once = loop.runs_once;
    return false;
  }
  count_statement(repeat.statement);
  scope().leave(repeat.mark);
  const auto index = static_cast<std::size_t>(loop.index++);
  scope().bind(
      repeat.statement.name(),
      {over.is_list() ? Computed{over.items()[index], loop.over.dependencies, loop.over.origin}
                      : Computed{static_cast<double>(index), 0, repeat.statement.name_span()}});
  repeat.material = context_.rules.material_leaks ? repeat.material : nullptr;
  follow(repeat.statement.body(), hash_in(repeat.site, index), true);
  return true;
}

void Interpreter::close_block() {
  if (!block().has_skipped) {
    check_count(block().statement, block().children.size(),
                block().kind == GroupKind::Lights ? "light" : "object");
  }
  settle_children();
  if (block().kind == GroupKind::Definition) {
    return close_unit();
  }
  Block done = std::move(block());
  blocks_.pop_back();
  scope().leave(done.mark);
  if (done.statement.keyword() == Keyword::Part) {
    return finish_part(done);
  }
  if (done.kind == GroupKind::Transform && block().kind == GroupKind::Node && !done.has_child &&
      done.statement.name().empty()) {
    return place_node(done);
  }
  const CachedBlock built{node_of(done), done.material};
  const bool is_costly =
      statements_run_ - done.statements_before >= kWorthCaching || done.kind == GroupKind::Model;
  if (done.runs_once && is_costly && !is_pending(built.node->summary().dependencies)) {
    context_.cache.blocks[&done.statement.entry()] = built;
  }
  finish_group(built);
}

NodePtr Interpreter::node_of(Block& done, std::shared_ptr<const Rig> rig) {
  if (done.extras && done.extras->own_material) {
    paint_own_children(done.extras->own_material, done.children);
  }
  // In a solid, a Transform with no children is a landmark, but this one is an empty operand.
  if (done.kind == GroupKind::Transform && done.children.empty() &&
      may_hold_shapes(done.statement)) {
    done.children.push_back({context_.builder.add(Group{}, label_of(done.statement, "", 0)), {}});
  }
  Group group{done.kind, done.steps.is_singular, done.steps.product, std::move(done.children),
              nullptr,   std::move(rig)};
  if (done.kind == GroupKind::Joint) {
    finish_joint(done, group);
  } else if (done.kind == GroupKind::Skeleton) {
    group.children = bone_nodes(done.extras->figure, group.children, done.statement.span());
    done.material = nullptr;  // In no edition does one leak out of a Bone block.
  } else if (done.kind == GroupKind::Model) {
    group = model_nodes(std::move(done.extras->model), context_.builder);
  }
  const Keyword keyword = done.statement.keyword();
  const bool is_named =
      keyword != Keyword::Repeat && keyword != Keyword::Bone && keyword != Keyword::Instance;
  NodePtr node = context_.builder.add(
      std::move(group), label_of(done.statement, is_named ? done.statement.name() : "",
                                 done.dependencies | done.steps.dependencies));
  if (done.extras && done.extras->reference >= 0) {
    references().note_waiting(node, done.extras->reference);
  }
  return node;
}

/// A Transform with no children places the Node that it stands in.
void Interpreter::place_node(const Block& transform) {
  constexpr double kSlightShear = 1e-9;
  Steps& steps = block().steps;
  if (steps.product != Affine{}) {
    context_.reporter.warning(
        transform.statement.span(),
        "a Node has one Transform, so this one replaces the one before; to keep "
        "both, make them one");
  }
  block().dependencies |= steps.dependencies | transform.dependencies;
  block().dependencies |= transform.children.empty() ? 0 : kPending;  // Those are placeholders.
  steps = transform.steps;
  note_pending_matrix();
  if (!context_.rules.drops_shear || steps.is_singular) {
    return;
  }
  const Affine kept = without_shear(steps.product);
  const auto lost = [&](std::size_t axis) {
    return length(kept.column(axis) - steps.product.column(axis)) / length(kept.column(axis));
  };
  if (std::max(lost(1), lost(2)) > kSlightShear) {
    context_.reporter.warning(
        transform.statement.span(),
        fmt::format(
            "these steps shear, and in {} a Node keeps only a position, a rotation and a scale; "
            "to keep the shear, scale in one Node and rotate in one inside it",
            context_.rules.name));
    steps.product = kept;
  }
}

void Interpreter::finish_group(const CachedBlock& built) {
  add_child(built.node);
  if (context_.rules.material_leaks && built.last_material) {
    set_material(built.last_material);
  }
}

}  // namespace nr
