// A mesh of the scene, remade for a reader that takes no materials and no normals.
#pragma once

#include <vector>

#include "export/facets.h"
#include "scene/conventions.h"
#include "scene/shape.h"

namespace nr {

struct MeshPart {
  const Material* material = nullptr;  ///< Null where the shape's own is used.
  Facets facets;
  bool loses_smoothness = false;  ///< The scene draws it smooth, and the course flat.
  bool tiles = false;             ///< Its texture coordinates leave the picture.
};

/// One for each material. `normals` is how the course will shade them.
std::vector<MeshPart> parts_of(const MeshShape& shape, MeshNormals normals);

}  // namespace nr
