#include "language/expressions/list_functions.h"

#include <algorithm>
#include <numeric>

#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

std::vector<double> flat_argument(Values arguments, std::size_t position) {
  std::vector<double> numbers;
  if (arguments[position].depth() != 1 || flatten(arguments[position], numbers) != nullptr) {
    throw BadValue{position, "a list of numbers"};
  }
  return numbers;
}

double finite(double number) {
  if (!std::isfinite(number)) {
    throw BadValue{std::nullopt, "this result is not finite"};
  }
  return number;
}

double norm_of(const std::vector<double>& numbers) {
  const double sum = std::inner_product(numbers.begin(), numbers.end(), numbers.begin(), 0.0);
  return std::isnormal(sum)
             ? std::sqrt(sum)
             : finite(std::accumulate(numbers.begin(), numbers.end(), 0.0,
                                      [](double a, double b) { return std::hypot(a, b); }));
}

}  // namespace

Value count_items(Values arguments) {
  if (const std::string* text = arguments[0].string()) {
    return static_cast<double>(character_count(*text));
  }
  if (!arguments[0].is_list()) {
    throw BadValue{0, "a list or a string"};
  }
  return static_cast<double>(arguments[0].items().size());
}

Value vector_length(Values arguments) {
  if (arguments[0].depth() > 1 || arguments[0].string() != nullptr) {
    throw BadValue{0, "a list of numbers; for how many items there are, write count(...)"};
  }
  return norm_of(flat_argument(arguments, 0));
}

Value dot_product(Values arguments) {
  const std::vector<double> a = flat_argument(arguments, 0);
  const std::vector<double> b = flat_argument(arguments, 1);
  if (a.size() != b.size()) {
    throw BadValue{1, "lists of one length, and the other has " + std::to_string(a.size())};
  }
  return finite(std::inner_product(a.begin(), a.end(), b.begin(), 0.0));
}

Value cross_product(Values arguments) {
  const Vector a = vector_argument(arguments, 0);
  return value_of_vector(cross(a, vector_argument(arguments, 1)));
}

Value normalized(Values arguments) {
  const double norm = norm_of(flat_argument(arguments, 0));
  if (norm == 0) {
    throw BadValue{
        std::nullopt,
        "this vector is zero, so it has no direction; if it may be, test its length first"};
  }
  return item_by_item(arguments, [&](std::span<const double> item) { return item[0] / norm; });
}

Value concatenated(Values arguments) {
  std::vector<Value> items;
  for (const Value& argument : arguments) {
    const Values more = argument.is_list() ? argument.items() : Values(&argument, 1);
    check_list_size(static_cast<double>(items.size() + more.size()));
    items.insert(items.end(), more.begin(), more.end());
  }
  return Value(std::move(items));
}

Value number_range(Values arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!arguments[i].is_number()) {
      throw BadValue{i, "a number"};
    }
  }
  const double start = arguments.size() > 1 ? arguments[0].number() : 0;
  const double end = arguments[arguments.size() > 1 ? 1 : 0].number();
  const double step = arguments.size() > 2 ? arguments[2].number() : 1;
  if (step == 0) {
    throw BadValue{std::nullopt, "the step of a range cannot be 0"};
  }
  const double steps = (end - start) / step;
  const double count = std::max(as_whole(steps).value_or(std::ceil(steps)), 0.0);
  check_list_size(count);
  std::vector<Value> items(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < items.size(); ++i) {
    items[i] = start + static_cast<double>(i) * step;
  }
  return Value(std::move(items));
}

Value joined_text(Values arguments) {
  const auto most = static_cast<std::size_t>(limit_of(Limit::StringBytes));
  std::string text;
  for (const Value& argument : arguments) {
    text += text_of(argument, {.most_bytes = most});
    if (text.size() > most) {
      throw ValueTooLarge{"this string has more bytes than " + limit_text(Limit::StringBytes)};
    }
  }
  return Value(std::move(text));
}

std::vector<double> all_numbers(Values arguments) {
  std::vector<double> numbers;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (flatten(arguments[i], numbers) != nullptr) {
      throw BadValue{i, "numbers"};
    }
    check_list_size(static_cast<double>(numbers.size()));
  }
  return numbers;
}

Vector vector_argument(Values arguments, std::size_t position) {
  const Values items = arguments[position].items();
  if (items.size() != 3 || !std::ranges::all_of(items, &Value::is_number)) {
    throw BadValue{position, "a list of 3 numbers"};
  }
  return {items[0].number(), items[1].number(), items[2].number()};
}

Value value_of_vector(Vector vector) {
  return Value(std::vector<Value>{finite(vector.x), finite(vector.y), finite(vector.z)});
}

}  // namespace nr
