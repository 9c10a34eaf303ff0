#pragma once

#include <algorithm>
#include <cmath>

#include "image/color.h"

namespace nr {

/// Looks up a texture as the courses do: bilinearly between the texel at (u W, (1 - v) H) and its
/// right and lower neighbours, with no half-texel shift, and clamped at the edges. `texel(x, y)`
/// counts rows from the top.
template <class Texel>
Color raw_lookup(double u, double v, int width, int height, Texel texel) {
  const auto within = [](double position, int size) {
    return position > 0 ? std::min(position, size - 1.0) : 0;  // NaN gives 0.
  };
  const double x = within(u * width, width);
  const double y = within((1 - v) * height, height);
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto along_row = [&](int row) {
    return mix(texel(left, row), texel(std::min(left + 1, width - 1), row), x - left);
  };
  return mix(along_row(top), along_row(std::min(top + 1, height - 1)), y - top);
}

}  // namespace nr
