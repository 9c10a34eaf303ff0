// Numbers as C's scanf reads them.
#pragma once

#include <fmt/format.h>

#include <string>

#include "image/color.h"
#include "math/vector.h"

namespace nr {

/// Enough digits for a scene far from the origin, and few enough to hide a double's rounding.
inline std::string plain_text(double number) {
  return fmt::format("{:.12g}", number + 0.0);  // Adding zero turns -0 into 0.
}

inline std::string plain_text(Color color) {
  return plain_text(color.r) + " " + plain_text(color.g) + " " + plain_text(color.b);
}

template <class Kind>
std::string plain_text(Triple<Kind> triple) {
  return plain_text(triple.x) + " " + plain_text(triple.y) + " " + plain_text(triple.z);
}

}  // namespace nr
