// What the names in an expression mean, and what to say when they mean nothing.

#include <fmt/format.h>

#include "base/suggest.h"
#include "base/text.h"
#include "language/expressions/arguments.h"
#include "language/syntax/grammar.h"
#include "language/syntax/syntax_error.h"
#include "math/angle.h"

namespace nr {
namespace {

bool names_a_node(const Tree& tree, std::string_view name) {
  bool is_found = false;
  whole_file(tree).for_each_inside([&](const Statement& statement) {
    is_found |= makes_node(statement.keyword()) && statement.keyword() != Keyword::Repeat &&
                (statement.name() == name || statement.label() == name);
  });
  return is_found;
}

}  // namespace

std::optional<Computed> Calculator::find_constant(std::string_view name, const Span& used_at) {
  const Binding* binding = scope_.find(name);
  if (binding == nullptr) {
    if (const auto position = declarations_.parameters.find(name)) {
      return parameter(*position);
    }
    binding = scope_.is_in_declaration() ? scope_.find_first_at_top(name) : nullptr;
  }
  if (binding == nullptr) {
    if (equal_ignoring_case(name, "time")) {
      return Computed{inputs_.time, kDependsOnTime};
    }
    return equal_ignoring_case(name, "pi") ? std::optional(Computed{kPi}) : std::nullopt;
  }
  if (const auto* unknown = binding->computed.value.as<Unknown>();
      unknown != nullptr && is_pending(binding->computed.dependencies)) {
    if (!scope_.is_local(name) && (!is_binding_top_level_ || declarations_started_ > 0)) {
      reporter_.error(used_at, quote(name) +
                                   " comes from a reference, which only the nodes around its Let "
                                   "can use; pass it as an argument");
      return Computed{};
    }
    latest_reference_ = unknown->reference;
  }
  return binding->computed;
}

std::optional<Computed> Calculator::constant(const Span& name) {
  std::optional<Computed> found = find_constant(name.text(), name);
  if (found) {
    found->dependencies |= scope_.choices_of(name.text());
  }
  return found;
}

Computed Calculator::time() {
  Computed time = find_constant("time", {}).value_or(Computed{});
  time.dependencies |= scope_.choices_of("time");
  if (time.value.is_known() && !time.value.is_number()) {
    reporter_.error(time.origin, "'time' must be a number, since keys and clips follow it");
    time.value = {};
  }
  return time;
}

std::optional<Declared> Calculator::declared(std::string_view name) const {
  const Declared found{name, declarations_.materials.find(name).has_value(),
                       declarations_.definitions.find(name).has_value()};
  return found.is_material || found.is_definition ? std::optional(found) : std::nullopt;
}

bool Calculator::has_meaning(std::string_view name) const {
  return scope_.find(name) != nullptr || declarations_.parameters.find(name) ||
         (scope_.is_in_declaration() && scope_.find_first_at_top(name) != nullptr) ||
         equal_ignoring_case(name, "time") || equal_ignoring_case(name, "pi") || declared(name);
}

Computed Calculator::named_value(const Tree& tree, const Operation& name) {
  const Span span = tree.span_of(name.piece);
  if (std::optional<Computed> found = constant(span)) {
    return std::move(*found);
  }
  if (const std::optional<Declared> found = declared(span.text()); found && name.count == 0) {
    return {*found, scope_.choices_of(span.text()), span};
  }
  reporter_.error(span, unknown_name_message(tree, name));
  return {};
}

void Calculator::check_operands(const Statement& statement, bool checks_names) {
  const Tree& tree = statement.tree();
  // What looks like a name may be the next field's word, or its path.
  const bool may_hold_words =
      statement.entry().is_tentative || !statement.tentative_followers().empty();
  for (const Operand& operand : statement.operands()) {
    std::vector<Scope::Mark> loops;
    for (const Operation& operation : tree.operations_of(operand)) {
      const std::string_view name = tree.text_of(operation.piece);
      if (operation.op == Operator::LoopOverCount || operation.op == Operator::LoopOverList) {
        loops.push_back(scope_.enter_block());
        scope_.bind(name, {});
      } else if (operation.op == Operator::EndLoop) {
        scope_.leave(loops.back());
        loops.pop_back();
      } else if (operation.op == Operator::Name && checks_names && !has_meaning(name) &&
                 !(may_hold_words && operation.piece.offset == tree.piece_of(operand).offset)) {
        reporter_.error(tree.span_of(operation.piece), unknown_name_message(tree, operation));
      }
    }
    check_calls(tree, tree.operations_of(operand));
  }
}

void Calculator::check_calls(const Tree& tree, std::span<const Operation> program) {
  const bool has_labels = std::ranges::count(program, Operator::Label, &Operation::op) > 0;
  for (const Operation& operation : program) {
    if (operation.op != Operator::Call) {
      continue;
    }
    const Span name = tree.span_of(operation.piece);
    if (const auto position = declarations_.functions.find(name.text())) {
      if (!has_labels) {
        match_arguments(declarations_.functions.all()[*position], name,
                        std::vector(operation.count, Argument{{}, name}), reporter_);
      }
    } else if (declarations_.tracks.find(name.text())) {
      check_track_call(name, operation.count);
    } else {
      function_called(name, operation.count);
    }
  }
}

/// Null, with an error, if there is none that takes so many.
const Function* Calculator::function_called(const Span& name, std::size_t arguments) {
  const Function* function = find_function(name.text());
  if (function == nullptr) {
    reporter_.error(name, unknown_function_message(name.text()));
  } else if (arguments < function->fewest || arguments > function->most) {
    const std::string_view other = other_way_to_write(name.text(), arguments);
    reporter_.error(
        name, fmt::format("this call has {}; write {}",
                          counted(static_cast<double>(arguments), "argument"),
                          other.empty() ? fmt::format("{}({})", function->name, function->usage)
                                        : std::string(other)));
    return nullptr;
  }
  return function;
}

std::string Calculator::unknown_function_message(std::string_view name) const {
  const std::string unknown = "unknown function " + quote(name);
  if (declarations_.definitions.find(name)) {
    return fmt::format(
        "{} is a definition, and gives no value; draw it with Instance {}(...), or pass it by its "
        "name alone",
        quote(name), name);
  }
  if (has_meaning(name)) {
    return unknown + "; to multiply, write '*' before the '(', and for an item, write [ ]";
  }
  if (const std::string_view other = other_way_to_write(name); !other.empty()) {
    return fmt::format("{}; write {}", unknown, other);
  }
  std::vector<std::string_view> names = function_names();
  const std::string all = "; the functions are " + listed({names.begin(), names.end()});
  for (const NameTable* table : {&declarations_.tracks, &declarations_.functions}) {
    std::ranges::copy(table->names(), std::back_inserter(names));
  }
  return unknown + suggestion(name, names, all);
}

std::string Calculator::unknown_name_message(const Tree& tree, const Operation& operation,
                                             std::string_view example,
                                             std::string_view other_way) const {
  const std::string_view name = tree.text_of(operation.piece);
  if (operation.count == 1) {
    return unquoted_path_message(name);
  }
  const std::string unknown = "unknown name " + quote(name);
  if (scope_.find_first_at_top(name) != nullptr) {
    return quote(name) + " is used before its Let; move the Let above this line";
  }
  if (scope_.hides(name)) {
    return unknown +
           "; a definition does not see the constants around its instance, so pass it "
           "as an argument";
  }
  std::vector<std::string_view> names = scope_.names();
  for (const NameTable* table :
       {&declarations_.parameters, &declarations_.materials, &declarations_.definitions}) {
    std::ranges::copy(table->names(), std::back_inserter(names));
  }
  names.insert(names.end(), {"time", "pi"});
  std::string advice = fmt::format("; give it a value first, as in 'Let {} {}'{}",
                                   shortened(name, 40), example, other_way);
  if (declarations_.tracks.find(name)) {
    return fmt::format("{} is a Track, so say when to read it, as in ({}(time))", quote(name),
                       name);
  }
  if (declarations_.functions.find(name)) {
    return fmt::format("{} is a Function, so call it, as in ({}(...))", quote(name), name);
  }
  if (reporter_.would_report(tree.span_of(operation.piece)) && names_a_node(tree, name)) {
    return fmt::format("{} is a node, and no value; for where it is, write (at(\"{}\"))",
                       quote(name), name);
  }
  if (const Rule* rule = find_rule(Context::Group, name);
      rule != nullptr && is_shape(rule->keyword) && rule->spelling == name) {
    return fmt::format(
        "{} is a statement, and no value; to pass a shape, put it in a Define and "
        "pass that name, or give the instance a block",
        quote(name));
  }
  if (is_keyword(name)) {
    advice += ", or add the number that is missing before it";
  } else if (const Function* function = find_function(name)) {
    advice = fmt::format("; it is a function, so write ({}({}))", function->name, function->usage);
  }
  return unknown + suggestion(name, names, advice);
}

}  // namespace nr
