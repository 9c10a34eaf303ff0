// Operators and calls on a stack of numbers. NaN marks an error that has been reported.
#pragma once

#include <vector>

#include "evaluate/declarations.h"

namespace nr {

/// Does an operation other than `Name` and a track's call. Returns how many of those after it to
/// skip. `tracks` serve only to suggest a name.
std::size_t operate(const Operation& operation, const Tree& tree, const NameTable& tracks,
                    std::vector<double>& stack, Reporter& reporter);

}  // namespace nr
