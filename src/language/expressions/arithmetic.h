// Operators on known values. Those on numbers work on lists item by item.
#pragma once

#include <functional>
#include <optional>

#include "language/syntax/tree.h"
#include "scene/value.h"

namespace nr {

/// An operator or a function throws this, and its caller reports it with the place.
struct BadValue {
  /// If this is set, that operand is of the wrong kind, and `text` says what was wanted.
  std::optional<std::size_t> operand;
  std::string text;
};

/// The same, for a value that would pass a limit. That ends the evaluation.
struct ValueTooLarge {
  std::string message;
};

/// Throws unless a list may hold so many items.
void check_list_size(double items);

using NumberFunction = std::function<double(std::span<const double>)>;

/// Applies the function to numbers, or to the items of equally long lists. An operand that is
/// nested less deeply than another, such as a number beside a list, goes with each of its items.
Value item_by_item(std::span<const Value> operands, const NumberFunction& function);

/// Applies an operator of two operands. `symbol` is how it was written.
Value apply_infix(Operator op, std::string_view symbol, std::span<const Value> operands);

/// Returns a list's item, or a string's character. The operands are that and the position.
Value item_at(const Value& whole, const Value& position);

/// The nearest whole number, if the value is one but for rounding.
std::optional<double> as_whole(double value);

std::string bad_count_message(double count);

}  // namespace nr
