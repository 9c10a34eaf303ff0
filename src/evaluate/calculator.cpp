#include "evaluate/calculator.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "evaluate/arithmetic.h"
#include "evaluate/functions.h"
#include "math/angle.h"
#include "syntax/grammar.h"

namespace nr {

Calculator::Calculator(const Declarations& declarations, const Inputs& inputs, Reporter& reporter)
    : declarations_(declarations),
      inputs_(inputs),
      reporter_(reporter),
      parameters_(declarations.parameters.all().size()) {}

Value Calculator::value_of(const Statement& statement, std::size_t operand) {
  if (statement.is_damaged()) {
    return {};
  }
  const Operand& written = statement.operands()[operand];
  return written.operation_count == 0 ? Value{written.literal} : run(statement.tree(), written);
}

Value Calculator::run(const Tree& tree, const Operand& operand) {
  const auto program =
      std::span(tree.operations).subspan(operand.first_operation, operand.operation_count);
  const std::size_t bottom = stack_.size();
  Reads reads = 0;
  bool has_failed = false;
  for (std::size_t i = 0; i < program.size(); ++i) {
    if (program[i].op == Operator::Name) {
      const Value value = constant(tree.span_of(program[i].piece));
      reads |= value.reads | scope_.choices_of(tree.text_of(program[i].piece));
      stack_.push_back(value.number);
    } else {
      i += operate(program[i], tree, stack_, reporter_);
    }
    has_failed |= stack_.size() > bottom && std::isnan(stack_.back());
  }
  const double result = stack_.back() + 0.0;  // Adding zero turns -0 into 0.
  stack_.resize(bottom);
  return {has_failed ? NAN : result, reads};
}

Value Calculator::constant(const Span& name) {
  const std::string_view text = name.text();
  if (const Binding* binding = scope_.find(text)) {
    return binding->value;
  }
  if (const auto position = declarations_.parameters.find(text)) {
    return parameter(*position);
  }
  if (const Binding* later = scope_.find_first_at_top(text);
      later != nullptr && scope_.is_in_declaration()) {
    return later->value;
  }
  if (equal_ignoring_case(text, "time")) {
    return {inputs_.time, kReadsTime};
  }
  if (equal_ignoring_case(text, "pi")) {
    return {kPi};
  }
  reporter_.error(name, unknown_name_message(text));
  return {};
}

std::string Calculator::unknown_name_message(std::string_view name) const {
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
  for (const std::string_view other : declarations_.parameters.names()) {
    names.push_back(other);
  }
  names.insert(names.end(), {"time", "pi"});
  std::string advice =
      fmt::format("; give it a value first, as in 'Let {} 1'", shortened(name, 40));
  if (is_keyword(name)) {
    advice += ", or add the number that is missing before it";
  } else if (const Function* function = find_function(name)) {
    advice = fmt::format("; it is a function, so write ({}({}))", function->name, function->usage);
  }
  return unknown + suggestion(name, names, advice);
}

Value Calculator::parameter(std::size_t position) {
  const Statement& statement = declarations_.parameters.all()[position];
  Parameter& parameter = parameters_[position];
  if (parameter.progress == Progress::Started || parameters_started_ > limits::kParameterChain) {
    reporter_.error(
        statement.name_span(),
        fmt::format("the value of {} depends on {}; give it a plain number",
                    quote(statement.name()),
                    parameter.progress == Progress::Started ? "itself" : "too many later Params"));
  } else if (parameter.progress == Progress::Waiting) {
    parameter.progress = Progress::Started;
    ++parameters_started_;
    const bool was_muted = reporter_.mute(false);  // It is worked out only this once.
    const Scope::Mark mark = scope_.enter_declaration(viewpoint_of(statement));
    parameter = {Progress::Done, written_parameter(statement, reads_of_parameter(position))};
    scope_.leave(mark);
    reporter_.mute(was_muted);
    --parameters_started_;
  }
  return parameter.value;
}

Value Calculator::written_parameter(const Statement& statement, Reads own_bit) {
  const auto given = inputs_.parameters.find(std::string(statement.name()));
  Value value = given != inputs_.parameters.end() ? Value{given->second} : value_of(statement, 0);
  value.reads |= own_bit;
  if (statement.operands().size() == 3) {
    const double low = value_of(statement, 1).number;
    const double high = value_of(statement, 2).number;
    if (low > high) {
      reporter_.error(statement.operand_span(1), "a range gives its lower end first");
    } else if (value.number < low || value.number > high) {
      reporter_.warning(statement.name_span(),
                        fmt::format("{} is {:g}, outside its range of {:g} to {:g}",
                                    quote(statement.name()), value.number, low, high));
    }
  }
  return value;
}

void Calculator::place(const Statement& declaration, Viewpoint viewpoint) {
  viewpoints_.emplace(&declaration.entry(), viewpoint);
}

Viewpoint Calculator::viewpoint_of(const Statement& declaration) const {
  const auto found = viewpoints_.find(&declaration.entry());
  return found != viewpoints_.end() ? found->second : scope_.end_of_top(0);
}

}  // namespace nr
