#include "scene/shapes/shape.h"

#include "base/overloaded.h"
#include "math/angle.h"

namespace nr {
namespace {

Bounds circle_bounds(const Affine& m, Point center, Vector unit_axis, double radius) {
  const auto reach = [&](Vector row) { return radius * length(cross(row, unit_axis)); };
  return bounds_around(m * center, {reach(m.rows[0]), reach(m.rows[1]), reach(m.rows[2])});
}

Bounds joined(Bounds a, const Bounds& b) {
  a.include(b);
  return a;
}

Bounds bounds_of(const Sphere& sphere, const Affine& m) {
  return ball_bounds(m, sphere.center, sphere.radius);
}

Bounds bounds_of(const Box& box, const Affine& m) {
  return m * Bounds{box.min, box.max};
}

Bounds bounds_of(const Cone& cone, const Affine& m) {
  const Vector axis = unit(cone.top - cone.base);
  return joined(circle_bounds(m, cone.base, axis, cone.base_radius),
                circle_bounds(m, cone.top, axis, cone.top_radius));
}

Bounds bounds_of(const Capsule& capsule, const Affine& m) {
  return joined(ball_bounds(m, capsule.base, capsule.radius),
                ball_bounds(m, capsule.top, capsule.radius));
}

Bounds bounds_of(const Disk& disk, const Affine& m) {
  return circle_bounds(m, disk.center, as_vector(disk.normal), disk.radius);
}

Bounds bounds_of(const Torus& torus, const Affine& m) {
  const Bounds ring = circle_bounds(m, torus.center, {0, 1, 0}, torus.major);
  return joined(
      ball_bounds(m, torus.center, torus.minor),
      bounds_around(ring.center(), 0.5 * (ring.size() + ball_bounds(m, {}, torus.minor).size())));
}

Bounds bounds_of(const Plane& /*plane*/, const Affine& /*m*/) {
  return {};
}

Bounds bounds_of(const Triangle& triangle, const Affine& m) {
  Bounds box;
  for (const Point vertex : triangle.vertices) {
    box.include(m * vertex);
  }
  return box;
}

Bounds bounds_of(const MeshShape& shape, const Affine& m) {
  Bounds box;
  for (std::size_t i = 0; i < shape.mesh->triangles.size(); ++i) {
    box.include(bounds_of(Triangle{shape.mesh->vertices_of(i)}, m));
  }
  return box;
}

/// The areas of a closed surface, taken as vectors, add up to zero.
std::optional<double> mesh_volume(const Shape& shape, const Material* material) {
  constexpr double kRounding = 1e-6;
  const Mesh& mesh = *std::get<MeshShape>(shape).mesh;
  const Point middle = mesh.bounds.center();
  Vector net_area;
  double area = 0;
  double volume = 0;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    if (const Material* own = own_material(shape, i); own == nullptr || own == material) {
      const std::array<Point, 3> corners = mesh.vertices_of(i);
      const Vector normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
      net_area = net_area + normal;
      area += length(normal);
      volume += dot(normal, corners[0] - middle) / 6;
    }
  }
  return length(net_area) <= kRounding * area ? std::optional(std::abs(volume)) : std::nullopt;
}

}  // namespace

std::string_view kind_of(const Shape& shape) {
  return std::visit(Overloaded{
                        [](const Sphere&) { return "Sphere"; },
                        [](const Box&) { return "Box"; },
                        [](const Cone& cone) {
                          return cone.base_radius == cone.top_radius ? "Cylinder" : "Cone";
                        },
                        [](const Capsule&) { return "Capsule"; },
                        [](const Disk&) { return "Disk"; },
                        [](const Torus&) { return "Torus"; },
                        [](const Plane&) { return "Plane"; },
                        [](const Triangle&) { return "Triangle"; },
                        [](const MeshShape& mesh) {
                          return mesh.mesh->path.empty() ? "RevSurface" : "TriangleMesh";
                        },
                    },
                    shape);
}

Bounds exact_bounds(const Shape& shape, const Affine& outer_from_local) {
  return std::visit([&](const auto& kind) { return bounds_of(kind, outer_from_local); }, shape);
}

std::optional<double> enclosed_volume(const Shape& shape, const Material* material) {
  using Volume = std::optional<double>;
  return std::visit(Overloaded{
                        [](const Sphere& sphere) -> Volume {
                          return 4 * kPi / 3 * sphere.radius * sphere.radius * sphere.radius;
                        },
                        [](const Box& box) -> Volume {
                          const Vector size = box.max - box.min;
                          return size.x * size.y * size.z;
                        },
                        [](const Cone& cone) -> Volume {
                          const double a = cone.base_radius;
                          const double b = cone.top_radius;
                          return cone.has_caps ? kPi / 3 * length(cone.top - cone.base) *
                                                     (a * a + a * b + b * b)
                                               : Volume();
                        },
                        [](const Capsule& capsule) -> Volume {
                          return kPi * capsule.radius * capsule.radius *
                                 (length(capsule.top - capsule.base) + 4 * capsule.radius / 3);
                        },
                        [](const Torus& torus) -> Volume {
                          return 2 * kPi * kPi * torus.major * torus.minor * torus.minor;
                        },
                        [&](const MeshShape&) { return mesh_volume(shape, material); },
                        [](const auto& /*flat*/) { return Volume(); },
                    },
                    shape);
}

const Material* own_material(const Shape& shape, std::uint32_t triangle) {
  const auto* mesh_shape = std::get_if<MeshShape>(&shape);
  if (mesh_shape == nullptr || !mesh_shape->uses_materials ||
      mesh_shape->mesh->material_indices.empty()) {
    return nullptr;
  }
  const std::uint32_t index = mesh_shape->mesh->material_indices[triangle];
  return index != Mesh::kNone ? mesh_shape->mesh->materials[index].get() : nullptr;
}

Extent quick_extent(const Shape& shape, const Affine& outer_from_local) {
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
    return outer_from_local * extent_of(mesh->mesh->bounds);
  }
  Extent extent = extent_of(exact_bounds(shape, outer_from_local));
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    extent.radius = std::min(extent.radius, sphere->radius * largest_stretch(outer_from_local));
  }
  return extent;
}

}  // namespace nr
