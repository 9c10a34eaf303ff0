// Writes a Hierarchy as glTF 2.0. A GltfOutput gathers the JSON and its one buffer; nodes.cpp fills
// it, through materials.h and stage.h, with the matrices that places.h splits.
#pragma once

#include "exports/export.h"
#include "exports/gltf/hierarchy.h"

namespace nr {

struct GltfSource {
  const SceneGraph& scene;  ///< This is the first frame.
  PictureSize size;
  double fps;
  const Geometries& geometries;
  Losses& losses;
};

/// Returns the camera that the scene is drawn through, unless a reader would take that one anyway.
NodePtr view_to_add(const SceneGraph& scene, const std::optional<std::string>& camera_path,
                    PictureSize size);

/// Either form is one file, with its numbers and pictures inside.
ExportedModel export_gltf(const Hierarchy& hierarchy, const GltfSource& source,
                          const std::filesystem::path& path, bool is_binary);

}  // namespace nr
