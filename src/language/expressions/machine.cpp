// Runs the operations of an expression. Calls and loops have stacks of their own, so a Function's
// recursion costs no call stack.

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "language/expressions/arguments.h"
#include "language/expressions/list_functions.h"

namespace nr {

class Calculator::Machine {
 public:
  Machine(Calculator& calculator, const Tree& tree, std::span<const Operation> program)
      : calculator_(calculator),
        scope_(calculator.scope_),
        stack_(calculator.stack_),
        makers_(calculator.makers_),
        bottom_(stack_.size()),
        frame_{&tree, program, 0, scope_.enter_block()} {}

  Computed run() {
    count_operations();
    const Scope::Mark mark = frame_.mark;
    while (!is_stuck_ && (frame_.next < frame_.program.size() || !callers_.empty())) {
      frame_.next < frame_.program.size() ? step(frame_.program[frame_.next++]) : give_back();
    }
    scope_.leave(mark);
    Value result = Unknown{is_pending(dependencies_) ? calculator_.latest_reference_ : -1};
    if (!has_failed_) {
      // Adding zero turns -0 into 0.
      result = stack_.back().is_number() ? stack_.back().number() + 0.0 : std::move(stack_.back());
    }
    drop_to(bottom_);
    return {std::move(result), dependencies_};
  }

 private:
  struct Frame {
    const Tree* tree;
    std::span<const Operation> program;
    std::size_t next;
    Scope::Mark mark;
  };

  struct Loop {
    Computed over;  ///< This is a count or a list.
    double next;
    std::size_t start;  ///< The position of the operation that began it.
    Scope::Mark mark;
  };

  Span span_of(const Operation& operation) const { return frame_.tree->span_of(operation.piece); }
  Values top(std::size_t count) const { return std::span(stack_).last(count); }

  void push(Value value, const Operation& maker) {
    has_failed_ |= !value.is_known();
    stack_.push_back(std::move(value));
    makers_.push_back(&maker);
  }

  void drop_to(std::size_t height) {
    stack_.resize(height);
    makers_.resize(height);
    while (!labels_.empty() && labels_.back().first >= height) {
      labels_.pop_back();
    }
  }

  void step(const Operation& operation) {
    switch (operation.op) {
      case Operator::Number:
        return push(operation.number, operation);
      case Operator::String:
        return push(Value(std::string(span_of(operation).text())), operation);
      case Operator::Name:
        return push(read(calculator_.named_value(*frame_.tree, operation)), operation);
      case Operator::Word:
        return push(word_value(span_of(operation)), operation);
      case Operator::Label:
        return labels_.emplace_back(stack_.size() - 1, span_of(operation)), void();
      case Operator::Call:
        return call(operation);
      case Operator::BeginList:
        return list_starts_.push_back(stack_.size());
      case Operator::EndList:
        replace(stack_.size() - list_starts_.back(), operation,
                [](Values items) { return Value(std::vector(items.begin(), items.end())); });
        return list_starts_.pop_back();
      case Operator::LoopOverCount:
      case Operator::LoopOverList:
        return begin_loop(operation);
      case Operator::EndLoop:
        return go_round(operation);
      case Operator::Skip:
        frame_.next += operation.count;
        return;
      case Operator::SkipIfZero:
      case Operator::And:
      case Operator::Or:
        return branch(operation);
      default:
        return operate(operation);
    }
  }

  /// Every value from outside the expression comes through here.
  Value read(Computed computed) {
    dependencies_ |= computed.dependencies;
    return std::move(computed.value);
  }

  Value word_value(const Span& word) {
    const std::optional<Computed> constant = calculator_.constant(word);
    const bool is_meant =
        constant && (constant->value.string() != nullptr || !constant->value.is_known());
    return is_meant ? read(*constant) : Value(std::string(word.text()));
  }

  /// Replaces the top values by what `apply` makes of them, unless one is unknown.
  template <class Apply>
  void replace(std::size_t count, const Operation& operation, Apply apply) {
    Value result;
    try {
      if (!has_failed_ || std::ranges::all_of(top(count), &Value::is_known)) {
        result = apply(top(count));
      }
      if (!result.is_number()) {
        check_size(result, operation);
      }
    } catch (const BadValue& bad) {
      report(bad, stack_.size() - count, operation);
    } catch (const ValueTooLarge& large) {
      calculator_.reporter_.stop(span_of(operation), large.message);
    }
    drop_to(stack_.size() - count);
    push(std::move(result), operation);
  }

  /// A value that an operation made costs steps for its memory, and one that it picked does not.
  void check_size(const Value& value, const Operation& operation) {
    if (operation.op == Operator::Index || operation.op == Operator::Member) {
      return;
    }
    check_list_size(value.size());
    if (value.depth() > limits::kListDepth) {
      throw ValueTooLarge{fmt::format("lists nest here more than {} deep", limits::kListDepth)};
    }
    const std::size_t items =
        value.string() != nullptr ? value.string()->size() / sizeof(Value) : value.items().size();
    spend(operation.op == Operator::EndList ? static_cast<double>(items)
                                            : std::max(static_cast<double>(items), value.size()),
          operation);
  }

  /// A list's count is known, while all else that is asked of a list or a string reads it whole.
  void spend_on_reading(Values operands, const Operation& operation, bool reads_lists = true) {
    double items = 0;
    for (const Value& operand : operands) {
      items += operand.string() != nullptr ? static_cast<double>(operand.string()->size()) : 0;
      items += reads_lists ? operand.size() : 0;
    }
    if (items > 0) {
      spend(items / kItemsReadInAStep, operation);
    }
  }

  void count_operations() {
    calculator_.extra_steps_ += std::ssize(frame_.program) / kItemsReadInAStep;
  }

  void spend(double steps, const Operation& operation) {
    calculator_.extra_steps_ += static_cast<std::int64_t>(steps);
    if (calculator_.extra_steps_ > limit_of(Limit::Steps)) {
      calculator_.reporter_.stop(span_of(operation),
                                 "this scene's lists and calls take more steps than " +
                                     limit_text(Limit::Steps) +
                                     "; compute less, or name what is computed twice with Let");
    }
  }

  /// Says which call led into the Function that is running.
  std::vector<Remark> call_notes() const {
    if (callers_.empty()) {
      return {};
    }
    const Frame& first = callers_.front();
    const Span call = first.tree->span_of(first.program[first.next - 1].piece);
    return {remark_at(call, fmt::format("in the call of {} here", quote(call.text())))};
  }

  /// Returns the value at this height with its origin, and where it stands in the expression.
  std::pair<Computed, Span> described(std::size_t height) {
    const Operation& maker = *makers_[height];
    const std::optional<Computed> named =
        maker.op == Operator::Name ? calculator_.constant(span_of(maker)) : std::nullopt;
    return {{stack_[height], 0, named ? named->origin : span_of(maker)}, span_of(maker)};
  }

  /// The operands start at the height `first`.
  void report(const BadValue& bad, std::size_t first, const Operation& operation) {
    if (!bad.operand) {
      return calculator_.reporter_.error(span_of(operation), bad.text, call_notes());
    }
    const auto [found, span] = described(std::min(first + *bad.operand, stack_.size() - 1));
    const bool is_loop =
        operation.op == Operator::LoopOverCount || operation.op == Operator::LoopOverList;
    calculator_.report_kind(found, span, is_loop ? "'Repeat'" : quote(span_of(operation).text()),
                            bad.text, call_notes());
  }

  static double test_of(Values operands) {
    if (!operands[0].is_number()) {
      throw BadValue{0, "a number, such as count(list) > 0"};
    }
    return operands[0].number() != 0 ? 1 : 0;
  }

  void operate(const Operation& operation) {
    switch (operation.op) {
      case Operator::Negate:
        return replace(1, operation, [](Values operands) {
          return operands[0].is_number()
                     ? -operands[0].number()
                     : item_by_item(operands, [](std::span<const double> at) { return -at[0]; });
        });
      case Operator::Not:
        return replace(1, operation, [](Values operands) { return 1 - test_of(operands); });
      case Operator::Truth:
        return replace(1, operation, test_of);
      case Operator::Member:
        return replace(1, operation, [&](Values operands) {
          return item_at(operands[0], static_cast<double>(operation.count));
        });
      case Operator::Index:
        return replace(2, operation, [&](Values pair) {
          spend_on_reading(pair, operation, false);
          return item_at(pair[0], pair[1]);
        });
      default:
        return replace(2, operation, [&](Values pair) {
          if (!pair[0].is_number()) {
            spend_on_reading(pair, operation);
          }
          return apply_infix(operation.op, span_of(operation).text(), pair);
        });
    }
  }

  void branch(const Operation& operation) {
    replace(1, operation, test_of);
    is_stuck_ = !stack_.back().is_known();
    const bool skips = (stack_.back().number() != 0) == (operation.op == Operator::Or);
    frame_.next += skips ? operation.count : 0;
    if (!skips || operation.op == Operator::SkipIfZero) {
      drop_to(stack_.size() - 1);
    }
  }

  void begin_loop(const Operation& operation) {
    const Span origin = described(stack_.size() - 1).first.origin;
    replace(1, operation, [&](Values operands) -> Value {
      const bool is_over_list = operation.op == Operator::LoopOverList;
      if (is_over_list ? !operands[0].is_list() : !operands[0].is_number()) {
        throw BadValue{0, is_over_list ? "a list after 'in'"
                                       : "a count; for each item, write Repeat x in LIST"};
      }
      const std::optional<double> count = as_whole(operands[0].number());
      if (!is_over_list && (!count || *count < 0)) {
        throw BadValue{std::nullopt, bad_count_message(operands[0].number())};
      }
      return is_over_list ? operands[0] : *count;
    });
    is_stuck_ = !stack_.back().is_known();
    loops_.push_back({{stack_.back(), 0, origin}, 0, frame_.next - 1, scope_.enter_block()});
    drop_to(stack_.size() - 1);
    frame_.next += operation.count - 1;
  }

  void go_round(const Operation& end) {
    Loop& loop = loops_.back();
    const Value& over = loop.over.value;
    const double count = over.is_list() ? static_cast<double>(over.items().size()) : over.number();
    scope_.leave(loop.mark);
    if (loop.next == count || (has_failed_ && !is_pending(dependencies_))) {
      return loops_.pop_back();
    }
    const Operation& start = frame_.program[loop.start];
    const Value item =
        over.is_list() ? over.items()[static_cast<std::size_t>(loop.next)] : loop.next;
    ++loop.next;
    scope_.bind(span_of(start).text(), {{item, 0, loop.over.origin}});
    frame_.next = loop.start + 1;
    spend(1 + static_cast<double>(start.count) / kItemsReadInAStep, end);
    if (const std::size_t items = stack_.size() - list_starts_.back();
        exceeds(static_cast<double>(items), Limit::ListItems)) {
      replace(items, end, [](Values) { return check_list_size(kInfinity), Value(); });
      is_stuck_ = true;
    }
  }

  void call(const Operation& operation) {
    const Span name = span_of(operation);
    const Declarations& declarations = calculator_.declarations_;
    if (const auto position = declarations.functions.find(name.text())) {
      return enter(declarations.functions.all()[*position], operation);
    }
    if (!labels_.empty() && labels_.back().first >= stack_.size() - operation.count) {
      calculator_.reporter_.error(labels_.back().second,
                                  "only a Function takes its arguments by name; leave out the name "
                                  "and the '=', or write '==' to compare");
      return replace(operation.count, operation, [](Values) { return Value(); });
    }
    if (const auto track = declarations.tracks.find(name.text())) {
      const bool is_sound = calculator_.check_track_call(name, operation.count);
      calculator_.read_track_once(*track);
      return replace(operation.count, operation, [&](Values time) {
        if (is_sound && !time[0].is_number()) {
          throw BadValue{0, "a time"};
        }
        return is_sound ? read(calculator_.track_value(*track, time[0].number(), name,
                                                       is_timed(dependencies_)))
                        : Value();
      });
    }
    const Function* function = calculator_.function_called(name, operation.count);
    replace(operation.count, operation, [&](Values arguments) {
      if (function == nullptr) {
        return Value();
      }
      spend_on_reading(arguments, operation, function->of_values != count_items);
      const bool is_reference = function->of_numbers == nullptr && function->of_values == nullptr;
      return is_reference ? point_of_node(arguments) : apply_function(*function, arguments);
    });
  }

  Value point_of_node(Values arguments) {
    if (arguments[0].string() == nullptr) {
      throw BadValue{0, "a node's path in double quotes"};
    }
    const Vector point = arguments.size() > 1 ? vector_argument(arguments, 1) : Vector{};
    const Located located =
        calculator_.locate(*arguments[0].string(),
                           span_of(*makers_[stack_.size() - arguments.size()]), point == Vector{});
    dependencies_ |= located.dependencies;
    return located.frame_from_node
               ? value_of_vector(as_vector(*located.frame_from_node * as_point(point)))
               : Value();
  }

  /// Binds the arguments, and goes on with the Function's own operations.
  void enter(const Statement& function, const Operation& operation) {
    const std::size_t first = stack_.size() - operation.count;
    std::vector<Argument> arguments;
    arguments.reserve(operation.count);
    for (std::size_t i = first; i < stack_.size(); ++i) {
      arguments.push_back({{}, span_of(*makers_[i]), {stack_[i], 0, span_of(*makers_[i])}});
    }
    for (auto label = labels_.rbegin(); label != labels_.rend() && label->first >= first; ++label) {
      arguments[label->first - first].name = label->second;
    }
    drop_to(first);
    check_call_limits(operation);
    if (function.is_damaged() || (has_failed_ && !is_pending(dependencies_))) {
      return push({}, operation);
    }
    const Call entered =
        enter_call(function, span_of(operation), arguments, calculator_, calculator_.reporter_);
    dependencies_ |= entered.dependencies;
    if (!entered.is_sound) {
      scope_.leave(entered.mark);
      return push({}, operation);
    }
    const Statement result = function.statements().begin();
    const Operand& written = result.operands()[0];
    callers_.push_back(frame_);
    frame_ = {&result.tree(), result.tree().operations_of(written), 0, entered.mark};
    count_operations();
  }

  void check_call_limits(const Operation& operation) {
    const Span name = span_of(operation);
    if (std::ssize(callers_) >= limit_of(Limit::Recursion)) {
      calculator_.reporter_.stop(
          name, fmt::format("the recursion of {} does not end: it has reached {}; stop it with a "
                            "test, as in (n <= 0 ? 0 : {}(n - 1))",
                            quote(name.text()), limit_text(Limit::Recursion), name.text()));
    }
    if (++calls_ > limit_of(Limit::Calls)) {
      calculator_.reporter_.stop(
          name, fmt::format("one expression calls Functions more often than {}; if {} calls itself "
                            "twice, pass what it has found on as an argument instead",
                            limit_text(Limit::Calls), quote(name.text())));
    }
    constexpr double kStepsOfACall = 2;
    spend(kStepsOfACall, operation);
  }

  void give_back() {
    scope_.leave(frame_.mark);
    frame_ = callers_.back();
    callers_.pop_back();
    makers_.back() = &frame_.program[frame_.next - 1];
  }

  Calculator& calculator_;
  Scope& scope_;
  std::vector<Value>& stack_;
  std::vector<const Operation*>& makers_;
  std::size_t bottom_;
  Frame frame_;
  std::vector<Frame> callers_;
  std::vector<Loop> loops_;
  std::vector<std::size_t> list_starts_;
  std::vector<std::pair<std::size_t, Span>> labels_;  ///< Each has the height of its value.
  Dependencies dependencies_ = 0;
  std::int64_t calls_ = 0;
  /// The result will be unknown. It still goes on, to find further errors and references.
  bool has_failed_ = false;
  bool is_stuck_ = false;  ///< A test or a count is unknown, so it cannot go on.
};

Computed Calculator::run(const Tree& tree, const Operand& operand) {
  const std::span<const Operation> program = tree.operations_of(operand);
  const Span span = tree.span_of(tree.piece_of(operand));
  if (program.size() == 1 && program[0].op == Operator::Name) {
    Computed named = named_value(tree, program[0]);
    named.value = named.value.is_number() ? named.value.number() + 0.0 : std::move(named.value);
    return named;
  }
  // Each Param of a chain runs a machine, and so does each default that calls a Function.
  if (++machines_running_ > 2 * limits::kParameterChain) {
    reporter_.stop(span, "this default calls a Function whose default calls another, without end");
  }
  Computed computed = Machine(*this, tree, program).run();
  --machines_running_;
  computed.origin = span;
  return computed;
}

}  // namespace nr
