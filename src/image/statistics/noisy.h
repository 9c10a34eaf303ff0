// Decides whether two noisy pictures could be samples of one picture, from their pixels alone.
//
// Each direction is tested apart: is this picture brighter than that one? excess.h finds by how
// much at each pixel, and how noisy that is. squares.h sums these over squares of every size, and
// holds each sum against its noise by Student's t.
#pragma once

#include "image/compare.h"

namespace nr {

/// Two right pictures are called different at most this often, over all the tests together.
constexpr double kFalseAlarms = 0.001;

/// The result has a `sensitivity` if the sizes are equal. Its patches are where the light differs.
Comparison compare_noisy(const Picture& a, const Picture& b);

/// Words a patch's change, as in "8% darker" or "12% more red".
std::string change_text(const Patch& patch);

}  // namespace nr
