#include "language/expressions/arithmetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/text.h"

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

double infix(Operator op, std::string_view symbol, double a, double b) {
  const double result = combine(op, a, b);
  if (std::isfinite(result)) {
    return result;
  }
  const std::string sum = fmt::format("{:g} {} {:g}", a, symbol, b);
  if (b == 0) {
    throw BadValue{std::nullopt,
                   fmt::format("division by zero in {}; if the divisor may be 0, test it first, as "
                               "in (n == 0 ? 0 : x / n)",
                               sum)};
  }
  throw BadValue{std::nullopt,
                 sum + (std::isnan(result) ? " is not a real number" : " is not finite")};
}

double of_numbers(std::span<const Value> operands, const NumberFunction& function) {
  std::vector<double> numbers;
  for (const Value& operand : operands) {
    if (!operand.is_number()) {
      throw BadValue{numbers.size(), operand.string() != nullptr
                                         ? "numbers; to join strings, write str(a, b)"
                                         : "numbers"};
    }
    numbers.push_back(operand.number());
  }
  return function(numbers);
}

/// `made` counts the items so far.
Value mapped(std::span<const Value> operands, const NumberFunction& function, double& made) {
  const Value& deepest = *std::ranges::max_element(operands, {}, &Value::depth);
  if (!deepest.is_list()) {
    return of_numbers(operands, function);
  }
  const std::size_t count = deepest.items().size();
  check_list_size(made += static_cast<double>(count));
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].depth() == deepest.depth() && operands[i].items().size() != count) {
      throw BadValue{i, fmt::format("lists of one length, and the other has {}", count)};
    }
  }
  std::vector<Value> results;
  results.reserve(count);
  std::vector<Value> items(operands.begin(), operands.end());
  for (std::size_t at = 0; at < count; ++at) {
    for (std::size_t i = 0; i < operands.size(); ++i) {
      if (operands[i].depth() == deepest.depth()) {
        items[i] = operands[i].items()[at];
      }
    }
    results.push_back(mapped(items, function, made));
  }
  return Value(std::move(results));
}

std::string character_at(const std::string& text, std::size_t position) {
  const auto after = [&](std::size_t start) {
    while (++start < text.size() && continues_character(text[start])) {
    }
    return start;
  };
  std::size_t start = 0;
  for (; position > 0; --position) {
    start = after(start);
  }
  return text.substr(start, after(start) - start);
}

}  // namespace

void check_list_size(double items) {
  if (exceeds(items, Limit::ListItems)) {
    throw ValueTooLarge{"with those of the lists in it, this list has more items than " +
                        limit_text(Limit::ListItems)};
  }
}

Value item_by_item(std::span<const Value> operands, const NumberFunction& function) {
  double made = 0;
  return mapped(operands, function, made);
}

Value apply_infix(Operator op, std::string_view symbol, std::span<const Value> operands) {
  if (operands[0].is_number() && operands[1].is_number()) {
    return infix(op, symbol, operands[0].number(), operands[1].number());
  }
  if (op == Operator::Equal || op == Operator::NotEqual) {
    return truth((operands[0] == operands[1]) == (op == Operator::Equal));
  }
  if (op >= Operator::Less && op <= Operator::GreaterOrEqual) {
    throw BadValue{operands[0].is_number() ? 1 : 0,
                   "a number; compare an item such as p.y, or a length(p)"};
  }
  return item_by_item(
      operands, [&](std::span<const double> pair) { return infix(op, symbol, pair[0], pair[1]); });
}

Value item_at(const Value& whole, const Value& position) {
  const std::string* text = whole.string();
  if (!whole.is_list() && text == nullptr) {
    throw BadValue{0, "a list"};
  }
  if (!position.is_number()) {
    throw BadValue{1, "a number"};
  }
  const std::size_t count = text != nullptr ? character_count(*text) : whole.items().size();
  const std::optional<double> index = as_whole(position.number());
  if (!index || *index < 0 || *index >= static_cast<double>(count)) {
    throw BadValue{
        std::nullopt,
        fmt::format("there is no item {:g} in {}{}", position.number(), kind_of(whole),
                    count == 0 ? "" : fmt::format("; its items are numbered 0 to {}", count - 1))};
  }
  const auto at = static_cast<std::size_t>(*index);
  return text != nullptr ? Value(character_at(*text, at)) : whole.items()[at];
}

std::optional<double> as_whole(double value) {
  const double nearest = std::round(value);
  return std::abs(value - nearest) < 1e-9 ? std::optional(nearest) : std::nullopt;
}

std::string bad_count_message(double count) {
  return fmt::format(
      "the count of a Repeat is a whole number, 0 or more, not {:g}; use floor, round or max to "
      "make it one",
      count);
}

}  // namespace nr
