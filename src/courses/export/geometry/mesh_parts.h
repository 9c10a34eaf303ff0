// A mesh of the scene, remade for a reader that takes no materials and no normals.
#pragma once

#include <vector>

#include "editions/conventions.h"
#include "scene/shapes/shape.h"
#include "tessellation/facets.h"

namespace nr {

struct MeshPart {
  const Material* material = nullptr;  ///< This is null where the shape's own is used.
  Facets facets;
  bool loses_smoothness = false;  ///< The scene draws it smooth, and the course flat.
  bool tiles = false;             ///< Its texture coordinates leave the picture.
};

/// Where a mesh's normals come from in the scene, and where they will in the course.
struct NormalSources {
  MeshNormals scene;
  MeshNormals course;
};

/// One for each material.
std::vector<MeshPart> parts_of(const MeshShape& shape, NormalSources normals);

}  // namespace nr
