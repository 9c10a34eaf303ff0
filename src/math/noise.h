#pragma once

#include "math/vector.h"

namespace nr {

/// Improved noise (Perlin 2002): smooth, within about -1 to 1, and zero at whole coordinates.
double perlin_noise(Point p);

/// The sum of `octaves` layers of noise, each twice as fine and half as strong as the last.
double fractal_noise(Point p, int octaves);

}  // namespace nr
