#include "courses/export/geometry/mesh_parts.h"

#include <map>

namespace nr {
namespace {

using Triangles = std::vector<std::size_t>;

bool has_corners(const std::vector<Mesh::Corners>& corners, std::size_t triangle) {
  return !corners.empty() && corners[triangle][0] != Mesh::kNone;
}

Vector face_normal(const Mesh& mesh, std::size_t triangle) {
  const auto vertices = mesh.vertices_of(triangle);
  return unit(cross(vertices[1] - vertices[0], vertices[2] - vertices[0]));
}

/// Returns the normals that the scene shades a triangle's corners with.
std::array<Vector, 3> corner_normals(const MeshShape& shape, std::size_t triangle) {
  const Mesh& mesh = *shape.mesh;
  if (!shape.uses_normals || !has_corners(mesh.normal_corners, triangle)) {
    const Vector flat = face_normal(mesh, triangle);
    return {flat, flat, flat};
  }
  const auto at = [&](std::size_t corner) {
    return as_vector(mesh.normals[mesh.normal_corners[triangle][corner]]);
  };
  return {at(0), at(1), at(2)};
}

std::array<Uv, 3> corner_uvs(const Mesh& mesh, std::size_t triangle) {
  if (!has_corners(mesh.uv_corners, triangle)) {
    return {{{0, 0}, {1, 0}, {0, 1}}};
  }
  const Mesh::Corners& at = mesh.uv_corners[triangle];
  return {mesh.uvs[at[0]], mesh.uvs[at[1]], mesh.uvs[at[2]]};
}

bool leaves_picture(Uv uv) {
  constexpr double kSlack = 0.01;
  return std::max(std::abs(uv.u - 0.5), std::abs(uv.v - 0.5)) > 0.5 + kSlack;
}

class PartMaker {
 public:
  PartMaker(const MeshShape& shape, const Material* material, NormalSources normals)
      : shape_(shape), normals_(normals) {
    part_.material = material;
    if (material != nullptr && std::holds_alternative<Phong>(material->look)) {
      mapping_ = std::get<Phong>(material->look).mapping;
    }
  }

  void add(std::size_t triangle) {
    const Mesh& mesh = *shape_.mesh;
    const std::array<Vector, 3> shading = corner_normals(shape_, triangle);
    Facets::Face face{{}, corner_uvs(mesh, triangle)};
    for (std::size_t corner = 0; corner < 3; ++corner) {
      face.corners[corner] = vertex(mesh.triangles[triangle][corner], shading[corner]);
      Uv& uv = face.uvs[corner];
      uv = {mapping_.scale.u * uv.u + mapping_.offset.u,
            mapping_.scale.v * uv.v + mapping_.offset.v};
      part_.tiles |= leaves_picture(uv) && (mapping_.repeats.u || mapping_.repeats.v);
    }
    // Here a file's normals say which side is out. In the courses only the corners' order does.
    const Vector outward = shading[0] + shading[1] + shading[2];
    if (normals_.scene == MeshNormals::FromFile && dot(outward, face_normal(mesh, triangle)) < 0) {
      std::swap(face.corners[1], face.corners[2]);
      std::swap(face.uvs[1], face.uvs[2]);
    }
    is_smooth_ |= shading[0] != shading[1] || shading[0] != shading[2];
    part_.facets.add_face(face);
  }

  MeshPart finish() {
    constexpr std::size_t kLargeMesh = 120;
    const bool is_small = part_.facets.positions.size() <= kLargeMesh;
    const bool is_drawn_flat = normals_.course == MeshNormals::Flat ||
                               (normals_.course == MeshNormals::ByAreaIfLarge && is_small);
    part_.loses_smoothness = is_smooth_ && is_drawn_flat;
    return std::move(part_);
  }

 private:
  /// For a course that smooths, corners share a vertex only if they share a normal.
  std::uint32_t vertex(std::uint32_t position, Vector normal) {
    const Vector side = normals_.course == MeshNormals::Flat ? Vector{} : normal;
    std::vector<Point>& positions = part_.facets.positions;
    const auto [found, is_new] = vertices_.try_emplace(
        {position, side.x, side.y, side.z}, static_cast<std::uint32_t>(positions.size()));
    if (is_new) {
      positions.push_back(shape_.mesh->positions[position]);
    }
    return found->second;
  }

  const MeshShape& shape_;
  NormalSources normals_;
  TextureMapping mapping_;
  MeshPart part_;
  bool is_smooth_ = false;
  std::map<std::tuple<std::uint32_t, double, double, double>, std::uint32_t> vertices_;
};

/// Those that have an area, by the index of their material.
std::map<std::uint32_t, Triangles> triangles_by_material(const MeshShape& shape) {
  const Mesh& mesh = *shape.mesh;
  const bool has_materials = shape.uses_materials && !mesh.material_indices.empty();
  std::map<std::uint32_t, Triangles> groups;
  for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    if (is_finite(face_normal(mesh, triangle))) {
      groups[has_materials ? mesh.material_indices[triangle] : Mesh::kNone].push_back(triangle);
    }
  }
  return groups;
}

}  // namespace

std::vector<MeshPart> parts_of(const MeshShape& shape, NormalSources normals) {
  std::vector<MeshPart> parts;
  for (const auto& [index, triangles] : triangles_by_material(shape)) {
    const Material* material = index == Mesh::kNone ? nullptr : shape.mesh->materials[index].get();
    PartMaker maker(shape, material, normals);
    for (const std::size_t triangle : triangles) {
      maker.add(triangle);
    }
    parts.push_back(maker.finish());
  }
  return parts;
}

}  // namespace nr
