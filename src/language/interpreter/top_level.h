#pragma once

#include "language/expressions/calculator.h"

namespace nr {

/// A definition may be instanced before it is written, and still sees the top-level constants. So
/// this runs the top level's `Let`, `If` and `Include` first, and notes where each declaration
/// stands among them.
void bind_top_level(const Sources& sources, const Declarations& declarations,
                    Calculator& calculator, Reporter& reporter);

struct Choice {
  Statement::Range chosen;  ///< This is empty if the test is false with no `Else`, or has an error.
  Dependencies dependencies = 0;
};

/// Takes the `Else` that follows the `If`, if any, off `rest`.
Choice choose_branch(const Statement& if_statement, Statement::Range& rest, Calculator& calculator);

}  // namespace nr
