// Shapes, each in its node's own frame.
#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <variant>

#include "math/bounds.h"
#include "scene/shapes/mesh.h"

namespace nr {

struct Sphere {
  Point center;
  double radius = 1;
};

struct Box {
  Point min{-0.5, -0.5, -0.5};
  Point max{0.5, 0.5, 0.5};
};

/// Also a cylinder, when the radii are equal. `base` and `top` differ.
struct Cone {
  Point base;
  Point top{0, 1, 0};
  double base_radius = 1;
  double top_radius = 0;
  bool has_caps = true;
};

/// Every point within `radius` of the segment. `base` and `top` differ.
struct Capsule {
  Point base;
  Point top{0, 1, 0};
  double radius = 1;
};

struct Disk {
  Point center;
  Normal normal{0, 1, 0};  ///< A unit vector.
  double radius = 1;
};

/// Around the y axis.
struct Torus {
  Point center;
  double major = 1;
  double minor = 0.25;
};

/// The points p with dot(normal, p) = offset.
struct Plane {
  Normal normal{0, 1, 0};  ///< A unit vector.
  double offset = 0;
};

struct Triangle {
  std::array<Point, 3> vertices;
};

struct MeshShape {
  std::shared_ptr<const Mesh> mesh;
  bool uses_normals = false;
  bool uses_materials = false;
};

using Shape = std::variant<Sphere, Box, Cone, Capsule, Disk, Torus, Plane, Triangle, MeshShape>;

/// Its keyword in a scene file.
std::string_view kind_of(const Shape& shape);

/// The exact box around the moved shape; for a mesh that takes a pass over it. A plane's is empty.
Bounds exact_bounds(const Shape& shape, const Affine& outer_from_local);

/// What a closed shape holds, in its own frame; none for an open one. A mesh counts only its
/// triangles of `material`, if it has materials of its own, and that takes a pass over it.
std::optional<double> enclosed_volume(const Shape& shape, const Material* material);

/// Null for all but a mesh's triangle with a material from its file.
const Material* own_material(const Shape& shape, std::uint32_t triangle);

/// Holds the moved shape, and takes constant time. A plane's is empty.
Extent quick_extent(const Shape& shape, const Affine& outer_from_local);

}  // namespace nr
