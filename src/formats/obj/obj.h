// Reads Wavefront OBJ files. lines.cpp checks each line for tinyobjloader, chunks.h runs that on
// all threads, and obj.cpp joins the chunks into a mesh. polygon.h triangulates its faces.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/files.h"
#include "scene/shapes/mesh.h"

namespace nr {

struct ObjFile {
  Mesh mesh;
  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> material_warnings;  ///< These matter only if its materials are used.
};

/// Fails, with the place in the OBJ file, on a broken line or an index that is out of range.
/// `encoding` is that of its textures.
ObjFile read_obj(const std::filesystem::path& path, Encoding encoding, Files& files);

}  // namespace nr
