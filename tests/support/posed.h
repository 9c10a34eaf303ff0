// Where the named nodes of a scene are at one time.
#pragma once

#include "scene/graph/path.h"
#include "support/scenes.h"

namespace nr::test {

inline Affine frame_at(const std::string& text, const std::string& name, double time = 0) {
  return find_node(*scene_of(text, {time, {}}).root, name).world_from_local;
}

inline Point place_at(const std::string& text, const std::string& name, double time = 0) {
  return frame_at(text, name, time) * Point{};
}

}  // namespace nr::test
