// Wavefront OBJ files to meshes, through tinyobjloader.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/files.h"
#include "scene/shapes/mesh.h"

namespace nr {

struct ObjFile {
  Mesh mesh;
  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> material_warnings;  ///< Of no interest where its materials are not used.
};

/// Fails, with the place in the OBJ file, on a broken line or an index that is out of range.
/// `encoding` is that of its textures.
ObjFile read_obj(const std::filesystem::path& path, Encoding encoding, Files& files);

}  // namespace nr
