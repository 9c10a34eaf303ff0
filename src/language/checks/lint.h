// What can be told from the text alone, in branches that run and in those that do not.
#pragma once

#include "language/declarations.h"

namespace nr {

/// Reports unknown definitions and materials, and what is legal but surely unmeant. Returns the
/// definitions that nothing draws.
std::vector<Statement> lint(const Sources& sources, const Declarations& declarations,
                            Reporter& reporter);

}  // namespace nr
