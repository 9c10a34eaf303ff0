// A shape at a point on it, in the shape's own frame.
#pragma once

#include "scene/shapes/shape.h"

namespace nr {

/// A texture coordinate, and how it changes with position.
struct Coordinate {
  double value = 0;
  Normal gradient;
  bool repeats = true;  ///< False where the picture covers the shape once, and has an edge.
};

struct TexturePlace {
  Coordinate u;
  Coordinate v;
  bool is_from_file = false;  ///< These are a mesh's own coordinates.
  Color vertex_color = grey(1);
  double vertex_alpha = 1;
};

struct LocalSurface {
  Normal outward;   ///< A unit vector.
  Normal shading;   ///< The same, but for a smooth mesh.
  double size = 0;  ///< Of the shape's own numbers, which rounding errors are in proportion to.
  /// On a smooth mesh whose normals say that it bulges above this facet, that mesh.
  const Mesh* bulging_mesh = nullptr;
};

/// `part` is the hit's.
LocalSurface local_surface(const Shape& shape, Point point, std::uint32_t part, Vector direction);
TexturePlace texture_place(const Shape& shape, Point point, std::uint32_t part, Normal outward);

/// The weights of a triangle's second and third corners, as functions of position.
TexturePlace barycentric(const std::array<Point, 3>& vertices, Point point);

}  // namespace nr
