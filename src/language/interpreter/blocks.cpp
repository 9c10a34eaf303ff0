// The interpreter's statements that open a block: groups, loops and instances.

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.h"
#include "base/text.h"
#include "language/expressions/arguments.h"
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

}  // namespace

void Interpreter::open(Block block, Statement::Range body) {
  if (std::ssize(blocks_) > limit_of(Limit::Nesting)) {
    context_.reporter.stop(block.statement.span(), "with their instances, blocks nest here past " +
                                                       limit_text(Limit::Nesting));
  }
  block.statements_before = statements_run_;
  blocks_.push_back(std::move(block));
  follow(body, true);
}

void Interpreter::open_group(const Statement& statement, GroupKind kind) {
  const auto& cached = context_.cache.blocks;
  if (const auto found = cached.find(&statement.entry()); found != cached.end()) {
    return finish_group(found->second);
  }
  Block opened{statement, kind, context_.calculator.scope().enter_block()};
  opened.runs_once = runs_once(statement);
  open(std::move(opened), kind == GroupKind::Repeat ? Statement::Range{} : statement.body());
}

void Interpreter::open_repeat(const Statement& statement) {
  const Value count = context_.calculator.value_of(statement, 0);
  const std::optional<double> whole = as_whole(count.number);
  if (!whole || *whole < 0) {
    block().has_child = true;
    if (!std::isnan(count.number)) {
      context_.reporter.error(statement.operand_span(0),
                              fmt::format("the count of a Repeat is a whole number, 0 or more, not "
                                          "{:g}; use floor, round or max to make it one",
                                          count.number));
    }
    return;
  }
  const std::size_t depth = blocks_.size();
  open_group(statement, GroupKind::Repeat);
  if (blocks_.size() > depth) {
    check_forecast(statement, *whole);
    block().loop = {0, *whole, 0, block().runs_once};
    block().runs_once = false;
    block().dependencies = count.dependencies;
  }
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
  Block& repeat = block();
  Scope& scope = context_.calculator.scope();
  solve_reaches();
  repeat.loop.first_child = repeat.children.size();
  if (repeat.loop.index == repeat.loop.count) {
    repeat.runs_once = repeat.loop.runs_once;
    return false;
  }
  count_statement(repeat.statement);
  scope.leave(repeat.mark);
  scope.bind(repeat.statement.name(), {{repeat.loop.index++}});
  repeat.material = context_.rules.material_leaks ? repeat.material : nullptr;
  follow(repeat.statement.body(), true);
  return true;
}

void Interpreter::close_block() {
  if (!block().has_skipped) {
    check_count(block().statement, block().children.size(),
                block().kind == GroupKind::Lights ? "light" : "object");
  }
  settle_children();
  Block done = std::move(block());
  blocks_.pop_back();
  context_.calculator.scope().leave(done.mark);
  if (done.kind == GroupKind::Transform && block().kind == GroupKind::Node && !done.has_child &&
      done.statement.name().empty()) {
    return place_node(done);
  }
  NodePtr node = node_of(done);
  if (done.kind == GroupKind::Definition) {
    const Statement instance = context_.reporter.instances().back();
    context_.reporter.leave_instance();
    --recursion_depths_[done.call->first.definition];
    done.call->second = node;
    return finish_instance(instance, std::move(node), done.argument_dependencies);
  }
  const CachedBlock built{std::move(node), done.material};
  if (done.runs_once && statements_run_ - done.statements_before >= kWorthCaching) {
    context_.cache.blocks[&done.statement.entry()] = built;
  }
  finish_group(built);
}

NodePtr Interpreter::node_of(Block& done) {
  if (done.own_material) {
    paint_own_children(done.own_material, done.children);
  }
  Group group{done.kind, done.steps.is_singular, done.steps.product, std::move(done.children)};
  if (done.kind == GroupKind::Joint) {
    finish_joint(done, group);
  } else if (done.kind == GroupKind::Skeleton) {
    group.children = bone_nodes(done.rig->figure, group.children, done.statement.span());
    done.material = nullptr;  // In no edition does one leak out of a Bone block.
  }
  const bool is_named = done.kind != GroupKind::Repeat && done.statement.keyword() != Keyword::Bone;
  return context_.builder.add(std::move(group),
                              label_of(done.statement, is_named ? done.statement.name() : "",
                                       done.dependencies | done.steps.dependencies));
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
  steps = transform.steps;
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

void Interpreter::open_instance(const Statement& instance) {
  block().has_child = true;
  const std::optional<std::size_t> position =
      context_.declarations.definitions.find(instance.name());
  if (!position || instance.is_damaged() ||
      context_.declarations.definitions.all()[*position].is_damaged()) {
    return;  // Reported already.
  }
  const Statement& definition = context_.declarations.definitions.all()[*position];
  const Call call = enter_call(instance, definition, context_.calculator, context_.reporter);
  if (!call.is_sound) {
    return context_.calculator.scope().leave(call.mark);
  }
  const auto [known, is_new] = context_.cache.calls.try_emplace({*position, call.values});
  if (is_new) {
    Block body{definition, GroupKind::Definition, call.mark};
    body.call = known;
    body.argument_dependencies = call.dependencies;
    return enter_definition(instance, std::move(body), call.body);
  }
  context_.calculator.scope().leave(call.mark);
  known->second ? finish_instance(instance, known->second, call.dependencies)
                : report_cycle(instance, known->first);
}

void Interpreter::enter_definition(const Statement& instance, Block body,
                                   Statement::Range statements) {
  const CallKey& key = body.call->first;
  if (++recursion_depths_[key.definition] > limit_of(Limit::Recursion)) {
    context_.reporter.stop(
        instance.name_span(),
        fmt::format("the recursion of {} does not end: it has reached {} at {}; stop it with a "
                    "test, as in If (n > 0) {{ Instance {}(n - 1) }}",
                    quote(instance.name()), call_text(instance.name(), key.arguments),
                    limit_text(Limit::Recursion), instance.name()));
  }
  context_.reporter.enter_instance(instance);
  open(std::move(body), statements);
}

void Interpreter::finish_instance(const Statement& instance, NodePtr body,
                                  Dependencies dependencies) {
  const std::string_view name = instance.label().empty() ? instance.name() : instance.label();
  add_child(context_.builder.add_instance(std::move(body), label_of(instance, name, dependencies)));
}

void Interpreter::report_cycle(const Statement& instance, const CallKey& key) {
  constexpr std::size_t kMostShown = 12;
  std::vector<std::string> loop;
  for (const Block& open : blocks_) {
    if (open.kind == GroupKind::Definition && (!loop.empty() || &open.call->first == &key)) {
      loop.push_back(call_text(open.statement.name(), open.call->first.arguments));
    }
  }
  if (loop.size() > kMostShown) {
    loop.erase(loop.begin() + kMostShown / 2, loop.end() - kMostShown / 2);
    loop.insert(loop.begin() + kMostShown / 2, "...");
  }
  std::string text;
  for (const std::string& call : loop) {
    text += call + " -> ";
  }
  context_.reporter.error(
      instance.name_span(),
      fmt::format("{} contains itself, in the cycle {}{}; a definition may "
                  "instance itself only with other arguments, under an If that ends it",
                  quote(instance.name()), text, loop.front()));
}

void Interpreter::try_definition(const Statement& definition) {
  const std::size_t position =
      context_.declarations.definitions.find(definition.name()).value_or(0);
  const bool has_parameters =
      !definition.body().empty() && definition.body().begin().keyword() == Keyword::Parameter;
  if (has_parameters || context_.cache.calls.contains({position, {}})) {
    return;
  }
  Scope& scope = context_.calculator.scope();
  Block body{definition, GroupKind::Definition,
             scope.enter_declaration(context_.calculator.viewpoint_of(definition))};
  body.call = context_.cache.calls.try_emplace({position, {}}).first;
  enter_definition(definition, std::move(body), definition.body());
  run_all();
}

}  // namespace nr
