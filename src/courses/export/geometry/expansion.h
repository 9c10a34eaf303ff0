// A graph as the list of all that it draws.
#pragma once

#include <vector>

#include "editions/scene.h"

namespace nr {

/// A material, and where its solid texture is fixed.
struct Paint {
  const Material* material = nullptr;  ///< This is null if none is current.
  Affine frame_from_world;             ///< The identity, unless it is a pattern.
};

/// One use of a shape. It points into the scene.
struct PlacedShape {
  const Node* node = nullptr;
  Affine world_from_local;
  Paint paint;
};

/// Lists the shapes in written order. A scene that is too large is refused without being expanded.
std::vector<PlacedShape> expand_shapes(const Scene& scene);

}  // namespace nr
