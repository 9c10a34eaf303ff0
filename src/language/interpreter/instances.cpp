// The interpreter's statements for what is shared: Instance, its block, and Children.

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "language/expressions/arguments.h"
#include "language/interpreter/interpreter.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

Span name_span_of(const Statement& instance) {
  return instance.operands().empty() ? instance.name_span() : instance.operand_span(0);
}

/// Returns what the binding adds to a call's key.
Value key_of(const Binding& binding) {
  if (!binding.palette) {
    return binding.computed.value;
  }
  std::vector<Value> materials;
  for (const MaterialPtr& material : binding.palette->materials) {
    materials.emplace_back(material);
  }
  return Value(std::move(materials));
}

}  // namespace

void Interpreter::open_instance(const Statement& instance) {
  block().has_child = true;
  if (instance.is_damaged()) {
    return;
  }
  instance.entry().has_body ? open_instance_block(instance) : instantiate(instance, {});
}

/// The block is a definition with no name, whose arguments are the constants that it reads. So it
/// is built once for all the instances that give those the same values.
void Interpreter::open_instance_block(const Statement& instance) {
  const auto [names, is_new] = context_.cache.free_names.try_emplace(&instance.entry());
  if (is_new) {
    names->second = free_names_in(instance, context_.sources, statements_run_);
  }
  const Viewpoint viewpoint = scope().viewpoint().value_or(Viewpoint{});
  CallKey key{
      &instance.entry(),
      {static_cast<double>(viewpoint.bindings_before), static_cast<double>(viewpoint.region)}};
  Unit unit{Unit::Role::InstanceBlock, instance};
  Bindings taken;
  for (const std::string_view name : names->second) {
    key.arguments.emplace_back();
    if (scope().is_local(name)) {
      Binding binding = *scope().find(name);
      key.arguments.back() = key_of(binding);
      unit.argument_dependencies |= binding.computed.dependencies | scope().choices_of(name);
      if (is_pending(binding.computed.dependencies)) {
        const auto* unknown = binding.computed.value.as<Unknown>();
        context_.calculator.await(unknown != nullptr ? unknown->reference : -1);
        return add_unbuilt(instance, kPending);
      }
      binding.computed = as_passed(binding.computed);
      taken.emplace_back(name, std::move(binding));
    }
  }
  const Scope::Mark mark = scope().enter_declaration(viewpoint);
  for (auto& [name, binding] : taken) {
    scope().bind(name, std::move(binding));
  }
  call(instance, key, mark, std::move(unit));
}

/// `children` is unknown if the instance has no block.
void Interpreter::instantiate(const Statement& instance, const Computed& children) {
  Calculator& calculator = context_.calculator;
  running_ = instance;
  Dependencies dependencies = children.dependencies;
  const std::optional<Statement> definition = definition_of(instance, dependencies);
  if (!definition) {
    return add_unbuilt(instance, dependencies);
  }
  if (children.value.is_known() && !context_.reporter.has_errors() &&
      !definition->contains(Keyword::Children) && !definition->contains(Keyword::Include)) {
    return context_.reporter.error(
        name_span_of(instance),
        fmt::format("{} has no 'Children' in it, so this block would not be drawn; write Children "
                    "where it belongs, or to place an instance, put a Transform around it",
                    quote(definition->name())),
        {remark_at(definition->name_span(), "it is defined here")});
  }
  std::vector<Argument> arguments = arguments_of(instance);
  Statement written = instance.body().begin();
  for (Argument& argument : arguments) {
    argument.computed = calculator.value_of(written, 0);
    dependencies |= argument.computed.dependencies;
    ++written;
  }
  // A default stands in no frame of the caller's, and its definition has no nodes yet.
  Locator* const locator = calculator.set_locator(nullptr);
  Call entered =
      enter_call(*definition, name_span_of(instance), arguments, calculator, context_.reporter);
  calculator.set_locator(locator);
  dependencies |= entered.dependencies;
  if (!entered.is_sound) {
    scope().leave(entered.mark);
    return add_unbuilt(instance, dependencies);
  }
  if (children.value.is_known()) {
    scope().bind(kChildrenName, {as_passed(children)});
    entered.values.push_back(children.value);
  }
  call(*definition, {&definition->entry(), std::move(entered.values)}, entered.mark,
       {Unit::Role::Definition, instance, nullptr, dependencies});
}

/// A constant hides a definition only if it holds a definition too. Returns none after an error.
std::optional<Statement> Interpreter::definition_of(const Statement& instance,
                                                    Dependencies& dependencies) {
  Calculator& calculator = context_.calculator;
  const NameTable& definitions = context_.declarations.definitions;
  const Span span = name_span_of(instance);
  const std::optional<Computed> held =
      instance.operands().empty() ? calculator.constant(span) : calculator.value_of(instance, 0);
  std::optional<std::size_t> position = definitions.find(instance.name());
  const auto* declared = held ? held->value.as<Declared>() : nullptr;
  dependencies |= scope().choices_of(instance.name());
  if (held &&
      (!position || !held->value.is_known() || (declared != nullptr && declared->is_definition))) {
    dependencies |= held->dependencies | (is_timed(held->dependencies) ? kNamesChange : 0);
    position = declared != nullptr ? definitions.find(declared->name) : std::nullopt;
    if (!position && held->value.is_known()) {
      calculator.report_kind(*held, span, instance.word(), "a definition");
    }
  } else if (!position) {
    context_.reporter.error(span, fmt::format("no definition is named {} here; a definition does "
                                              "not see the names around its instance",
                                              quote(span.text())));
  }
  return position && !definitions.all()[*position].is_damaged()
             ? std::optional(definitions.all()[*position])
             : std::nullopt;
}

/// The declaration's scope has been entered at `mark`, and its arguments are bound.
void Interpreter::call(const Statement& declaration, const CallKey& key, const Scope::Mark& mark,
                       Unit unit) {
  const auto [known, is_new] = context_.cache.calls.try_emplace(key);
  // An equal list that was made apart has been compared item by item.
  for (std::size_t i = 0; !is_new && i < key.arguments.size(); ++i) {
    if (const Value& own = key.arguments[i];
        own.items().data() != known->first.arguments[i].items().data()) {
      context_.calculator.add_steps(static_cast<std::int64_t>(own.size()) / kItemsReadInAStep);
    }
  }
  unit.call = &*known;
  if (!is_new) {
    scope().leave(mark);
    return known->second ? finish_call(unit, known->second)
                         : report_cycle(unit.instance, known->first);
  }
  if (unit.role == Unit::Role::Definition) {
    if (++recursion_depths_[&declaration.entry()] > limit_of(Limit::Recursion)) {
      context_.reporter.stop(
          name_span_of(unit.instance),
          fmt::format("the recursion of {} does not end: it has reached {} at {}; stop it with a "
                      "test, as in If (n > 0) {{ Instance {}(n - 1) }}",
                      quote(declaration.name()),
                      call_text(declaration.name(), known->first.arguments),
                      limit_text(Limit::Recursion), declaration.name()));
    }
    context_.reporter.enter_instance(unit.instance);
  }
  open_unit(declaration, mark, known->first.hash(), std::move(unit));
}

void Interpreter::open_unit(const Statement& declaration, const Scope::Mark& mark, Site site,
                            Unit unit) {
  unit.block = blocks_.size();
  unit.after_arguments = scope().enter_block();
  unit.nodes_before = context_.builder.nodes_made();
  units_.push_back(std::move(unit));
  open({declaration, GroupKind::Definition, mark, site}, declaration.statements());
}

void Interpreter::close_unit() {
  apply_outer_poses();
  if (begin_next_pass()) {
    return;
  }
  Block done = std::move(block());
  blocks_.pop_back();
  const Unit unit = std::move(units_.back());
  scope().leave(unit.after_arguments);
  std::shared_ptr<const Rig> rig;
  if (unit.references && unit.references->has_answers()) {
    rig = std::make_shared<const Rig>(Rig{PosedCall{
        done.statement, scope().viewpoint().value_or(Viewpoint{}), scope().bound_since(done.mark),
        unit.argument_dependencies, done.site, unit.poses}});
  }
  const bool passes_children_on = scope().is_local(kChildrenName);
  scope().leave(done.mark);
  NodePtr node = node_of(done, rig);
  units_.pop_back();
  if (rig && !context_.reporter.has_errors()) {
    unit.references->verify(*node, context_.reporter);
  }
  // Blocks that pass their Children on multiply the names under one parent, which must be listed.
  constexpr std::size_t kMostNamesInABlock = 1000;
  if (done.statement.keyword() == Keyword::Instance && passes_children_on &&
      named_children(*node).size() > kMostNamesInABlock) {
    node = make_node(node->content(), "Children", node->span(), node->summary().dependencies);
  }
  if (unit.role == Unit::Role::Definition) {
    context_.reporter.leave_instance();
    --recursion_depths_[&done.statement.entry()];
  }
  unit.call->second = node;
  finish_call(unit, std::move(node));
}

void Interpreter::finish_call(const Unit& unit, NodePtr body) {
  const Statement& instance = unit.instance;
  if (unit.role == Unit::Role::InstanceBlock) {
    instantiate(instance, {Value(std::move(body)), unit.argument_dependencies});
  } else if (unit.role == Unit::Role::Definition) {
    const std::string_view name = instance.label().empty() ? body->name() : instance.label();
    const NodeLabel label = label_of(instance, name, unit.argument_dependencies);
    add_child(context_.builder.add_instance(body, label));
  }
}

void Interpreter::add_children(const Statement& statement) {
  block().has_child = true;
  if (scope().is_local(kChildrenName)) {
    const NodePtr& body = *scope().find(kChildrenName)->computed.value.as<NodePtr>();
    return add_child(context_.builder.add_instance(body, label_of(statement, body->name(), 0)));
  }
  if (std::ranges::none_of(units_, [&](const Unit& unit) {
        return blocks_[unit.block].statement.keyword() == Keyword::Define;
      })) {
    context_.reporter.error(statement.span(),
                            "'Children' stands in a Define, and draws the block of its instance, "
                            "as in Instance ring(12) { Sphere { } }");
  }
  // With no block it still counts as a child, so that no cutter becomes a Difference's body.
  add_child(context_.builder.add(Group{}, label_of(statement, "", 0)));
}

void Interpreter::report_cycle(const Statement& instance, const CallKey& key) {
  constexpr std::size_t kMostShown = 12;
  std::vector<std::string> loop;
  bool is_in_loop = false;
  for (const Unit& open : units_) {
    is_in_loop |= open.call != nullptr && &open.call->first == &key;
    if (is_in_loop && open.role == Unit::Role::Definition) {
      loop.push_back(call_text(blocks_[open.block].statement.name(), open.call->first.arguments));
    }
  }
  if (loop.empty()) {
    loop.emplace_back(instance.name());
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
      name_span_of(instance),
      fmt::format("{} contains itself, in the cycle {}{}; a definition may "
                  "instance itself only with other arguments, under an If that ends it",
                  quote(name_span_of(instance).text()), text, loop.front()));
}

void Interpreter::try_definition(const Statement& definition) {
  const bool takes_arguments = definition.body().begin() != definition.statements().begin() ||
                               definition.contains(Keyword::Children);
  if (takes_arguments || blocks_.empty()) {
    return;
  }
  prints_ = false;
  const Scope::Mark mark = scope().enter_declaration(context_.calculator.viewpoint_of(definition));
  call(definition, {&definition.entry(), {}}, mark, {Unit::Role::Definition, definition});
  run_until(0);
}

}  // namespace nr
