#pragma once

#include <vector>

#include "scene/shapes/mesh.h"

namespace nr {

/// Triangles that are smooth across every shared vertex, so the two sides of a sharp edge have
/// vertices of their own.
struct Facets {
  struct Face {
    Mesh::Corners corners;  ///< Anticlockwise from outside.
    std::array<Uv, 3> uvs;
  };

  std::vector<Point> positions;
  std::vector<Face> faces;

  /// Leaves out a face with no area, whose normal would be NaNs.
  void add_face(const Face& face) {
    if (is_finite(normal_of(face))) {
      faces.push_back(face);
    }
  }

  Vector normal_of(const Face& face) const {
    const Point first = positions[face.corners[0]];
    return unit(cross(positions[face.corners[1]] - first, positions[face.corners[2]] - first));
  }
};

}  // namespace nr
