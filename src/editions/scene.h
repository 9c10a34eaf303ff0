#pragma once

#include <string>

#include "editions/conventions.h"
#include "scene/scene.h"

namespace nr {

struct Edition {
  Conventions conventions = editions().front();
  std::string reason = "the default";
  bool is_named = false;  ///< The user named it, and the file's words did not tell it.
  /// Where other courses' files look the same and would be drawn otherwise, a sentence on that.
  std::string doubt = {};
};

/// One frame of a scene, with the edition that it was read under and is to be drawn under.
struct Scene : SceneGraph {
  Edition edition;
};

}  // namespace nr
