#pragma once

#include <map>
#include <span>

#include "scene/shapes/mesh_shape.h"

namespace nr {

struct Vertex {
  Point position;
  Normal normal;
  Uv uv;
  Color color = grey(1);
};

/// Gathers polygons into a mesh whose positions, normals and texture coordinates have one index.
/// Vertices are shared where floats cannot tell them apart.
class MeshMaker {
 public:
  /// The corners run anticlockwise round a convex polygon.
  void add(std::span<const Vertex> corners);
  MeshShape finish();

 private:
  std::uint32_t index_of(const Vertex& vertex);

  Mesh mesh_;
  std::map<std::array<float, 11>, std::uint32_t> indices_;
};

}  // namespace nr
