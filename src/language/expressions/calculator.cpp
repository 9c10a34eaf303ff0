#include "language/expressions/calculator.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"
#include "language/expressions/arithmetic.h"
#include "language/expressions/functions.h"
#include "language/statements/motion/keys.h"
#include "language/syntax/grammar.h"
#include "math/angle.h"

namespace nr {

Calculator::Calculator(const Declarations& declarations, const Inputs& inputs, Reporter& reporter)
    : declarations_(declarations),
      inputs_(inputs),
      reporter_(reporter),
      parameters_(declarations.parameters.all().size()),
      tracks_(declarations.tracks.all().size()) {}

Value Calculator::value_of(const Statement& statement, std::size_t operand) {
  if (statement.is_damaged()) {
    return {};
  }
  const Operand& written = statement.operands()[operand];
  return written.is_expression() ? run(statement.tree(), written) : Value{written.literal};
}

Value Calculator::run(const Tree& tree, const Operand& operand) {
  const auto program = tree.operations_of(operand);
  const std::size_t bottom = stack_.size();
  constexpr std::int64_t kOperationsInAStep = 8;
  extra_steps_ += std::ssize(program) / kOperationsInAStep;
  Dependencies dependencies = 0;
  bool has_failed = false;
  for (std::size_t i = 0; i < program.size(); ++i) {
    if (program[i].op == Operator::Name) {
      const Value value = constant(tree.span_of(program[i].piece));
      dependencies |= value.dependencies | scope_.choices_of(tree.text_of(program[i].piece));
      stack_.push_back(value.number);
    } else if (const auto track = track_called_by(program[i], tree)) {
      dependencies |= call_track(*track, tree.span_of(program[i].piece), program[i].count,
                                 is_timed(dependencies));
    } else if (program[i].op == Operator::Call) {
      call_function(tree.span_of(program[i].piece), program[i].count);
    } else {
      i += operate(program[i], tree, stack_, reporter_);
    }
    has_failed |= stack_.size() > bottom && std::isnan(stack_.back());
  }
  const double result = stack_.back() + 0.0;  // Adding zero turns -0 into 0.
  stack_.resize(bottom);
  return {has_failed ? NAN : result, dependencies};
}

void Calculator::check_operands(const Statement& statement, bool checks_names) {
  const Tree& tree = statement.tree();
  for (const Operand& operand : statement.operands()) {
    for (const Operation& operation : tree.operations_of(operand)) {
      const Span name = tree.span_of(operation.piece);
      if (operation.op == Operator::Name && checks_names && !is_constant(name.text())) {
        reporter_.error(name, unknown_name_message(name.text()));
      } else if (track_called_by(operation, tree)) {
        check_track_call(name, operation.count);
      } else if (operation.op == Operator::Call) {
        function_called(name, operation.count);
      }
    }
  }
}

bool Calculator::is_constant(std::string_view name) const {
  return scope_.find(name) != nullptr || declarations_.parameters.find(name) ||
         equal_ignoring_case(name, "time") || equal_ignoring_case(name, "pi");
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

/// Replaces the arguments on the stack by the result.
void Calculator::call_function(const Span& name, std::size_t arguments) {
  const Function* function = function_called(name, arguments);
  const double result =
      function != nullptr
          ? apply_function(*function, name, std::span(stack_).last(arguments), reporter_)
          : NAN;
  stack_.resize(stack_.size() - arguments);
  stack_.push_back(result);
}

std::string Calculator::unknown_function_message(std::string_view name) const {
  const std::string unknown = "unknown function " + quote(name);
  if (is_constant(name)) {
    return unknown + "; to multiply, write '*' before the '('";
  }
  if (const std::string_view other = other_way_to_write(name); !other.empty()) {
    return fmt::format("{}; write {}", unknown, other);
  }
  std::vector<std::string_view> names = function_names();
  const std::string all = "; the functions are " + listed({names.begin(), names.end()});
  for (const std::string_view track : declarations_.tracks.names()) {
    names.push_back(track);
  }
  return unknown + suggestion(name, names, all);
}

Value Calculator::constant(const Span& name) {
  const std::optional<Value> value = find_constant(name.text());
  if (!value) {
    reporter_.error(name, unknown_name_message(name.text()));
  }
  return value.value_or(Value{});
}

Value Calculator::time() {
  Value value = find_constant("time").value_or(Value{});
  value.dependencies |= scope_.choices_of("time");
  return value;
}

std::optional<Value> Calculator::find_constant(std::string_view name) {
  if (const Binding* binding = scope_.find(name)) {
    return binding->value;
  }
  if (const auto position = declarations_.parameters.find(name)) {
    return parameter(*position);
  }
  if (const Binding* later = scope_.find_first_at_top(name);
      later != nullptr && scope_.is_in_declaration()) {
    return later->value;
  }
  if (equal_ignoring_case(name, "time")) {
    return Value{inputs_.time, kDependsOnTime};
  }
  return equal_ignoring_case(name, "pi") ? std::optional(Value{kPi}) : std::nullopt;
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
  if (declarations_.tracks.find(name)) {
    return fmt::format("{} is a Track, so say when to read it, as in ({}(time))", quote(name),
                       name);
  }
  if (is_keyword(name)) {
    advice += ", or add the number that is missing before it";
  } else if (const Function* function = find_function(name)) {
    advice = fmt::format("; it is a function, so write ({}({}))", function->name, function->usage);
  }
  return unknown + suggestion(name, names, advice);
}

/// Does `work` once, from where the declaration stands.
template <class Work>
void Calculator::work_out(const Statement& declaration, Progress& progress, Work work) {
  if (progress == Progress::Started || declarations_started_ > limits::kParameterChain) {
    reporter_.error(
        declaration.name_span(),
        fmt::format("the value of {} depends on {}; give it a plain number",
                    quote(declaration.name()),
                    progress == Progress::Started ? "itself" : "too many later Params and Tracks"));
  } else if (progress == Progress::Waiting) {
    progress = Progress::Started;
    ++declarations_started_;
    const bool was_muted = reporter_.mute(false);  // It is worked out only this once.
    const Scope::Mark mark = scope_.enter_declaration(viewpoint_of(declaration));
    work();
    scope_.leave(mark);
    reporter_.mute(was_muted);
    --declarations_started_;
    progress = Progress::Done;
  }
}

Value Calculator::parameter(std::size_t position) {
  const Statement& statement = declarations_.parameters.all()[position];
  Parameter& parameter = parameters_[position];
  work_out(statement, parameter.progress,
           [&] { read_parameter(statement, dependencies_of_parameter(position), parameter); });
  return parameter.value;
}

void Calculator::read_track_once(std::size_t position) {
  const Statement& statement = declarations_.tracks.all()[position];
  KnownTrack& known = tracks_[position];
  work_out(statement, known.progress, [&] {
    Fields fields(statement, *this, reporter_);
    known.track = read_track(fields);
    known.dependencies = fields.dependencies();
  });
}

std::optional<std::size_t> Calculator::track_called_by(const Operation& operation,
                                                       const Tree& tree) const {
  const bool may_be_one = operation.op == Operator::Call && !tracks_.empty();
  return may_be_one ? declarations_.tracks.find(tree.text_of(operation.piece)) : std::nullopt;
}

bool Calculator::check_track_call(const Span& name, std::size_t arguments) {
  if (arguments != 1) {
    reporter_.error(name, fmt::format("a Track takes one argument; write {}(time)", name.text()));
  }
  return arguments == 1;
}

/// Replaces the arguments on the stack by the track's value. Returns what its keys read.
Dependencies Calculator::call_track(std::size_t position, const Span& name, std::size_t arguments,
                                    bool follows_time) {
  const double time = check_track_call(name, arguments) ? stack_.back() : NAN;
  stack_.resize(stack_.size() - arguments);
  read_track_once(position);
  const KnownTrack& known = tracks_[position];
  double value = NAN;
  if (known.track && !std::isnan(time)) {
    value = value_at(*known.track, time);
    if (follows_time) {
      note_motion(known.track->timeline.times.back(), time, known.track->timeline.loops);
    }
    if (!std::isfinite(value)) {
      reporter_.error(name, fmt::format("{}({:g}) has no finite value", name.text(), time));
      value = NAN;
    }
  }
  stack_.push_back(value);
  return known.dependencies;
}

void Calculator::read_parameter(const Statement& statement, Dependencies own_bit,
                                Parameter& parameter) {
  const auto given = inputs_.parameters.find(std::string(statement.name()));
  Value value = given != inputs_.parameters.end() ? Value{given->second} : value_of(statement, 0);
  value.dependencies |= own_bit;
  if (statement.operands().size() == 3) {
    const double low = value_of(statement, 1).number;
    const double high = value_of(statement, 2).number;
    parameter.range = {low, high};
    if (low > high) {
      reporter_.error(statement.operand_span(1), "a range gives its lower end first");
    } else if (value.number < low || value.number > high) {
      reporter_.warning(statement.name_span(),
                        fmt::format("{} is {:g}, outside its range of {:g} to {:g}",
                                    quote(statement.name()), value.number, low, high));
    }
  }
  parameter.value = value;
}

std::vector<SceneParameter> Calculator::all_parameters() {
  std::vector<SceneParameter> all;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const double value = parameter(i).number;
    all.push_back(
        {std::string(declarations_.parameters.all()[i].name()), value, parameters_[i].range});
  }
  return all;
}

void Calculator::place(const Statement& declaration, Viewpoint viewpoint) {
  viewpoints_.emplace(&declaration.entry(), viewpoint);
}

Viewpoint Calculator::viewpoint_of(const Statement& declaration) const {
  const auto found = viewpoints_.find(&declaration.entry());
  return found != viewpoints_.end() ? found->second : scope_.end_of_top(0);
}

}  // namespace nr
