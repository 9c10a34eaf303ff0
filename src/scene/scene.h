// A scene as plain values, whatever it came from. `builder.h` makes the graph of `graph/node.h`,
// whose leaves are `shapes/`, `lights/` and cameras, and whose edges carry `materials/`. Each of
// those reads and checks its own fields, through `fields.h`. `stage.h` then takes the camera and
// the lights out of the graph, for rendering.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/graph/node.h"
#include "scene/settings.h"
#include "scene/value.h"

namespace nr {

/// What lights a scene that has no lights.
enum class Unlit {
  Headlight,    ///< A light at the camera, unless the scene gives `ambientLight`.
  FullAmbient,  ///< Ambient light of 1, whatever the scene gives.
  Nothing,
};

/// What the courses disagree on, in placing lights. The values given here are those of `native`.
struct LightingRules {
  bool turns_directional_lights = true;
  Unlit unlit = Unlit::Headlight;
};

/// When a scene's last key falls or its last clip ends, in seconds. Zero where it has neither.
struct MotionEnd {
  double of_loops = 0;  ///< By then, each loop has been round once.
  double of_others = 0;

  void include(double seconds, bool loops) {
    double& end = loops ? of_loops : of_others;
    end = std::max(end, seconds);
  }
};

struct SceneParameter {
  std::string name;
  Value value;  ///< This is a number, a list or a string.
  std::optional<std::pair<double, double>> range;
  bool is_overridden = false;
};

/// One frame of a scene.
struct SceneGraph {
  NodePtr root;
  LightingRules lighting;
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
