#pragma once

#include <memory>

#include "scene/shapes/mesh.h"
#include "scene/shapes/triangle.h"

namespace nr {

/// One use of a mesh. A hit's `part` is the index of a triangle.
struct MeshShape {
  std::shared_ptr<const Mesh> mesh;
  bool uses_normals = false;
  bool uses_materials = false;
  std::string_view statement = "TriangleMesh";  ///< The keyword that made it, as a literal.

  /// The statements that make a mesh need files or lists, so the language reads them.
  static constexpr std::array<const char*, 0> kWords{};

  std::string_view word() const { return statement; }
  /// Returns null unless the mesh's file gives the triangle a material.
  const Material* own_material(std::uint32_t triangle) const;
  /// Counts only the triangles of `material`, if the mesh has materials of its own. This and
  /// `bounds` take a pass over the mesh.
  std::optional<double> volume_of(const Material* material) const;
  Bounds bounds(const Affine& m) const;
  /// Rays find a mesh's triangles through its BVH, and never ask the shape.
  static ShapeHit intersect(const Ray& /*ray*/, double /*t_min*/) { return {}; }
  LocalSurface surface(const ShapePoint& at) const;
  TexturePlace texture_place(const ShapePoint& at, Vector outward) const;
};

}  // namespace nr
