// The names, calls and arguments of every statement, whether it runs or not.
#pragma once

#include "language/declarations.h"

namespace nr {

/// Takes every branch, so a name is unknown only if no choice of branches would give it a value.
/// An included file's definitions among `unused` may name constants that this scene does not set.
void check_names(const Sources& sources, const Declarations& declarations,
                 const std::vector<Statement>& unused, Reporter& reporter);

}  // namespace nr
