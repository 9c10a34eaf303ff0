// Inventor's and VRML's cameras and lights.
#pragma once

#include "formats/inventor/coin/motion.h"

namespace nr::coin {

/// The camera looks down the -z of its step's frame.
struct PlacedCamera {
  Camera camera;
  Step step;
};

/// Returns none for a node that is no camera.
std::optional<PlacedCamera> camera_of(SoNode& node);

/// Returns none for a node that is no light, or is off.
std::optional<Light> light_of(SoNode& node);

}  // namespace nr::coin
