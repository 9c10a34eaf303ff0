// The camera, the lights and the background, taken out of the graph and into the world's frame.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/lights/sky.h"
#include "scene/scene.h"

namespace nr {

struct PlacedLight {
  Light light;
  const Node* node = nullptr;  ///< This is null for the light at the camera.
};

struct Stage {
  Camera camera;
  const Node* camera_node =
      nullptr;  ///< This is null when the scene has none, and the view frames it.
  std::vector<PlacedLight> lights;
  Sky sky;
  Color ambient;
};

/// The `width` and `height` of the camera that `set_stage` would take, if it has them.
std::optional<PictureSize> size_from_camera(const SceneGraph& scene,
                                            const std::optional<std::string>& camera_path);

/// `camera_path` overrides the scene's choice of camera. `size` shapes a view that frames the
/// scene. One that `is_lit_otherwise` than by its `Light`s gets no stand-in for them. Fails when a
/// named camera is not there.
Stage set_stage(const SceneGraph& scene, const std::optional<std::string>& camera_path,
                PictureSize size, const std::optional<Lookout>& lookout = {},
                bool is_lit_otherwise = false);

}  // namespace nr
