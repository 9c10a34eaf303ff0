#include "language/expressions/arithmetic.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace nr {
namespace {

double truth(bool value) {
  return value ? 1 : 0;
}

double remainder_with_divisors_sign(double a, double b) {
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double combine(Operator op, double a, double b) {
  switch (op) {
    case Operator::Add:
      return a + b;
    case Operator::Subtract:
      return a - b;
    case Operator::Multiply:
      return a * b;
    case Operator::Divide:
      return a / b;
    case Operator::Remainder:
      return remainder_with_divisors_sign(a, b);
    case Operator::Power:
      return std::pow(a, b);
    case Operator::Less:
      return truth(a < b);
    case Operator::LessOrEqual:
      return truth(a <= b);
    case Operator::Greater:
      return truth(a > b);
    case Operator::GreaterOrEqual:
      return truth(a >= b);
    case Operator::Equal:
      return truth(a == b);
    default:
      return truth(a != b);
  }
}

double infix(Operator op, const Span& symbol, double a, double b, Reporter& reporter) {
  if (std::isnan(a) || std::isnan(b)) {
    return NAN;
  }
  const double result = combine(op, a, b);
  if (std::isfinite(result)) {
    return result;
  }
  const std::string sum = fmt::format("{:g} {} {:g}", a, symbol.text(), b);
  if (b == 0) {
    reporter.error(symbol, fmt::format("division by zero in {}; if the divisor may be 0, test it "
                                       "first, as in (n == 0 ? 0 : x / n)",
                                       sum));
  } else {
    reporter.error(symbol, sum + (std::isnan(result) ? " is not a real number" : " is not finite"));
  }
  return NAN;
}

double pop(std::vector<double>& stack) {
  const double top = stack.back();
  stack.pop_back();
  return top;
}

}  // namespace

std::size_t operate(const Operation& operation, const Tree& tree, std::vector<double>& stack,
                    Reporter& reporter) {
  const Span span = tree.span_of(operation.piece);
  switch (operation.op) {
    case Operator::Number:
      stack.push_back(operation.number);
      return 0;
    case Operator::Negate:
      stack.back() = -stack.back();
      return 0;
    case Operator::Not:
    case Operator::Truth:
      stack.back() = truth((stack.back() != 0) == (operation.op == Operator::Truth));
      return 0;
    case Operator::Skip:
      return operation.count;
    case Operator::SkipIfZero:
      return pop(stack) == 0 ? operation.count : 0;
    case Operator::And:
    case Operator::Or:
      if ((stack.back() != 0) == (operation.op == Operator::Or)) {
        return operation.count;
      }
      stack.pop_back();
      return 0;
    default: {
      const double second = pop(stack);
      stack.back() = infix(operation.op, span, stack.back(), second, reporter);
      return 0;
    }
  }
}

double apply_function(const Function& function, const Span& name, std::span<const double> arguments,
                      Reporter& reporter) {
  if (std::any_of(arguments.begin(), arguments.end(), [](double x) { return std::isnan(x); })) {
    return NAN;
  }
  const double result = function.apply(arguments);
  if (std::isfinite(result)) {
    return result;
  }
  reporter.error(name, fmt::format("{}({:g}) has no finite value; keep its argument in range, for "
                                   "example with clamp or max",
                                   function.name, fmt::join(arguments, ", ")));
  return NAN;
}

}  // namespace nr
