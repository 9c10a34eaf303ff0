#pragma once

#include "language/expressions/calculator.h"
#include "language/interpreter/cache.h"

namespace nr {

/// A definition may be instanced before it is written, and still sees the top-level constants. So
/// this runs the top level's `Let`, `If` and `Include` first, and notes where each declaration
/// stands among them.
void bind_top_level(const Sources& sources, const Declarations& declarations, Cache& cache,
                    Calculator& calculator, Reporter& reporter);

/// Returns the value of a `Let` that runs once in a frame. A long list is kept for later frames.
Computed value_once(const Statement& let, bool is_first_reading, Cache& cache,
                    Calculator& calculator);

}  // namespace nr
