// The colour of a ray among glass spheres and boxes, and matt shapes. The renderer carries a ray's
// medium along with it; this asks anew, on each side of a hit, which solids hold that point.
#pragma once

#include "support/oracle.h"

namespace nr::test {

struct GlassOracle {
  Oracle shapes;
  Point light;  ///< A white one that does not fade.
  Color background;

  Color color_of(Ray ray, int bounces, int depth = 0) const;
};

}  // namespace nr::test
