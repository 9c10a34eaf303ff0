// `nestray info`: what a scene holds.
#pragma once

#include "editions/scene.h"
#include "scene/graph/measure.h"

namespace nr {

struct SceneInfo {
  Census census;
  double lights = 0;  ///< This counts area lights too, and every instance as a copy.
  Bounds bounds;      ///< These hold what is finite, and are loose when there is no `area`.
  std::optional<double> area;  ///< This counts triangles, unless there are too many to visit.
};

SceneInfo info_of(const Scene& scene);
std::string info_text(const Scene& scene, const SceneInfo& info);

}  // namespace nr
