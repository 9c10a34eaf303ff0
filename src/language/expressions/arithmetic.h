// Operators and calls on a stack of numbers. NaN marks an error that has been reported.
#pragma once

#include <vector>

#include "language/expressions/functions.h"
#include "language/reporter.h"

namespace nr {

/// Does an operation other than `Name` and `Call`. Returns how many of those after it to skip.
std::size_t operate(const Operation& operation, const Tree& tree, std::vector<double>& stack,
                    Reporter& reporter);

/// `name` is where it is called.
double apply_function(const Function& function, const Span& name, std::span<const double> arguments,
                      Reporter& reporter);

}  // namespace nr
