// Triangles as the courses' OBJ readers take them.
#pragma once

#include <string>
#include <vector>

#include "scene/shapes/mesh.h"

namespace nr {

/// The courses that smooth a mesh do so across every shared vertex, so the two sides of a sharp
/// edge have vertices of their own.
struct Facets {
  struct Face {
    Mesh::Corners corners;  ///< Anticlockwise from outside.
    std::array<Uv, 3> uvs;
  };

  std::vector<Point> positions;
  std::vector<Face> faces;

  /// Leaves out a face with no area, to which the courses would give a normal of NaNs.
  void add_face(const Face& face);
  Vector normal_of(const Face& face) const;
};

/// How a face names a corner: `a`, `a/t` or `a//n`.
enum class CornerStyle { Bare, WithUv, WithNormal };

/// Writes OBJ with no comment and no group, and all vertices first. `scale` multiplies them.
std::string obj_text(const Facets& facets, CornerStyle style, double scale);

}  // namespace nr
