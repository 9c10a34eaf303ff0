// The built-in functions of lists, vectors and strings. Each throws a BadValue or a ValueTooLarge.
#pragma once

#include "language/expressions/arithmetic.h"

namespace nr {

using Values = std::span<const Value>;

Value count_items(Values arguments);
Value vector_length(Values arguments);
Value dot_product(Values arguments);
Value cross_product(Values arguments);
Value normalized(Values arguments);
/// An argument that is no list joins as one item.
Value concatenated(Values arguments);
/// It leaves out its end, as a Repeat does.
Value number_range(Values arguments);
/// Joins the texts of the arguments.
Value joined_text(Values arguments);

/// Returns the numbers in all the arguments, at every depth.
std::vector<double> all_numbers(Values arguments);
/// Returns the argument at this position, which must be a list of three numbers.
Vector vector_argument(Values arguments, std::size_t position);
Value value_of_vector(Vector vector);

}  // namespace nr
