#pragma once

#include "scene/graph/node.h"

namespace nr {

/// What gives light in a graph, beyond what its `Summary` counts.
struct LightSurvey {
  double area_lights = 0;  ///< This counts every instance as a copy.
  bool has_lamp = false;   ///< A directional, point or spot light is not black.
  bool has_glow = false;   ///< A shape is drawn in a material that emits, as an area light's is.
};

/// Its time depends on the nodes in memory.
LightSurvey survey_lights(const Node& root);

}  // namespace nr
