// Numbers for people to read.
#pragma once

#include <string>

#include "image/color.h"
#include "math/affine.h"

namespace nr {

/// Seven digits.
std::string figure(double value);

/// "(1, 0, 2.5)". A part that is only rounding beside the others shows as 0.
std::string figures(Vector triple);
template <class Kind>
std::string figures(Triple<Kind> triple) {
  return figures(as_vector(triple));
}
inline std::string figures(Color color) {
  return figures(Vector{color.r, color.g, color.b});
}

/// Four lines, each after `indent`.
std::string matrix_text(const Affine& matrix, std::string_view indent);

}  // namespace nr
