// Reads Wavefront OBJ files. lines.cpp checks each line for tinyobjloader, chunks.h runs that on
// all threads, and obj.cpp joins the chunks into a mesh. polygon.h triangulates its faces, and
// obj_model.h splits the mesh by its objects and groups.
#pragma once

#include <filesystem>
#include <vector>

#include "formats/files.h"
#include "scene/shapes/mesh.h"

namespace nr {

/// The triangles from one on, up to the next part's, lie in this object and this group.
struct ObjPart {
  std::size_t first_triangle = 0;
  std::string object;
  std::string group;
};

struct ObjFile {
  Mesh mesh;
  std::vector<ObjPart> parts;
  std::vector<Diagnostic> warnings;
  std::vector<Diagnostic> material_warnings;  ///< These matter only if its materials are used.
};

/// Fails, with the place in the OBJ file, on a broken line or an index that is out of range.
/// `encoding` is that of its textures.
ObjFile read_obj(const std::filesystem::path& path, Encoding encoding, Files& files);

}  // namespace nr
