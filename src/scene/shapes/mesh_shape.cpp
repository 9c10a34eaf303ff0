#include "scene/shapes/mesh_shape.h"

namespace nr {

const Material* MeshShape::own_material(std::uint32_t triangle) const {
  if (!uses_materials || mesh->material_indices.empty()) {
    return nullptr;
  }
  const std::uint32_t index = mesh->material_indices[triangle];
  return index != Mesh::kNone ? mesh->materials[index].get() : nullptr;
}

// The areas of a closed surface, taken as vectors, add up to zero.
std::optional<double> MeshShape::volume_of(const Material* material) const {
  constexpr double kRounding = 1e-6;
  const Point middle = mesh->bounds.center();
  Vector net_area;
  double area = 0;
  double volume = 0;
  for (std::uint32_t i = 0; i < mesh->triangles.size(); ++i) {
    if (const Material* own = own_material(i); own == nullptr || own == material) {
      const std::array<Point, 3> corners = mesh->vertices_of(i);
      const Vector normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
      net_area = net_area + normal;
      area += length(normal);
      volume += dot(normal, corners[0] - middle) / 6;
    }
  }
  return length(net_area) <= kRounding * area ? std::optional(std::abs(volume)) : std::nullopt;
}

Bounds MeshShape::bounds(const Affine& m) const {
  Bounds box;
  for (std::size_t i = 0; i < mesh->triangles.size(); ++i) {
    box.include(Triangle{mesh->vertices_of(i)}.bounds(m));
  }
  return box;
}

LocalSurface MeshShape::surface(const ShapePoint& at) const {
  const Triangle triangle{mesh->vertices_of(at.part)};
  LocalSurface local = triangle.surface(at);
  if (!uses_normals || mesh->normal_corners.empty() ||
      mesh->normal_corners[at.part][0] == Mesh::kNone) {
    return local;
  }
  const TexturePlace weights = barycentric(triangle.vertices, at.point);
  const Coordinate& b = weights.u;
  const Coordinate& c = weights.v;
  const double a = 1 - b.value - c.value;
  const auto normal = [&](std::size_t corner) {
    return as_vector(mesh->normals[mesh->normal_corners[at.part][corner]]);
  };
  const Normal blended = as_normal(unit(a * normal(0) + b.value * normal(1) + c.value * normal(2)));
  if (is_finite(blended)) {
    local.shading = blended;
    // The file's normals say which side is out, whichever way its corners run.
    const bool is_inside_out = dot(normal(0) + normal(1) + normal(2), local.outward) < 0;
    local.outward = is_inside_out ? -local.outward : local.outward;
    const auto rise = [&](std::size_t corner) {
      return std::max(0.0, dot(triangle.vertices[corner] - at.point, normal(corner))) *
             dot(normal(corner), local.outward);
    };
    local.bulge = {std::max(0.0, a * rise(0) + b.value * rise(1) + c.value * rise(2)), mesh.get()};
  }
  return local;
}

TexturePlace MeshShape::texture_place(const ShapePoint& at, Vector /*outward*/) const {
  TexturePlace weights = barycentric(mesh->vertices_of(at.part), at.point);
  const auto interpolated = [&](const auto& values) {
    const Mesh::Corners& corners = mesh->triangles[at.part];
    return (1 - weights.u.value - weights.v.value) * values[corners[0]] +
           weights.u.value * values[corners[1]] + weights.v.value * values[corners[2]];
  };
  weights.vertex_color = mesh->colors.empty() ? grey(1) : interpolated(mesh->colors);
  weights.vertex_alpha = mesh->alphas.empty() ? 1 : interpolated(mesh->alphas);
  if (mesh->uv_corners.empty() || mesh->uv_corners[at.part][0] == Mesh::kNone) {
    return weights;
  }
  const auto blend = [&](const std::vector<Uv>& uvs, const Mesh::Corners& corners) {
    const auto along = [&](double Uv::*member) {
      const double first = uvs[corners[0]].*member;
      const double second = uvs[corners[1]].*member - first;
      const double third = uvs[corners[2]].*member - first;
      return Coordinate{first + second * weights.u.value + third * weights.v.value,
                        as_normal(second * as_vector(weights.u.gradient) +
                                  third * as_vector(weights.v.gradient))};
    };
    return std::array{along(&Uv::u), along(&Uv::v)};
  };
  const auto [u, v] = blend(mesh->uvs, mesh->uv_corners[at.part]);
  TexturePlace place{u, v, true, weights.vertex_color, weights.vertex_alpha};
  if (!mesh->second_uvs.empty()) {
    place.second = blend(mesh->second_uvs, mesh->triangles[at.part]);
  }
  return place;
}

}  // namespace nr
