#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editions/conventions.h"
#include "scene/graph/node.h"
#include "scene/settings.h"

namespace nr {

struct Edition {
  Conventions conventions = editions().front();
  std::string reason = "the default";
  bool is_named = false;  ///< By the user, and not told from the file's words.
  /// Where other courses' files look the same and would be drawn otherwise, a sentence on that.
  std::string doubt = {};
};

/// When a scene's last key falls or its last clip ends, in seconds. Zero where it has neither.
struct MotionEnd {
  double of_loops = 0;  ///< After one time round, when they are back at their start.
  double of_others = 0;

  void include(double seconds, bool loops) {
    double& end = loops ? of_loops : of_others;
    end = std::max(end, seconds);
  }
};

struct SceneParameter {
  std::string name;
  double value = 0;
  std::optional<std::pair<double, double>> range;
};

/// One frame of a scene.
struct Scene {
  NodePtr root;
  Edition edition;
  Settings settings;  ///< Those of the text, overridden by those that it was loaded with.
  bool has_lost_its_lights = false;  ///< --lenient skipped all of them.
  MotionEnd motion_end;
  std::vector<SceneParameter> parameters;
  /// The names of all definitions in written order, with those that nothing instances.
  std::vector<std::string> definitions;
  /// Every file read, the scene's own first.
  std::vector<std::filesystem::path> files;
  /// The text that the nodes' spans point into.
  std::vector<std::shared_ptr<const SourceFile>> sources;
};

}  // namespace nr
