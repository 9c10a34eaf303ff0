#include "accel/local_surface.h"

#include "accel/traverse/intersect.h"

namespace nr {
namespace {

struct At {
  Point point;
  std::uint32_t part;
  Vector direction;
};

[[gnu::always_inline]] inline LocalSurface facing(Vector outward, double size) {
  const Normal normal = as_normal(unit(outward));
  return {normal, normal, size};
}

LocalSurface surface_of(const Sphere& sphere, const At& at) {
  return facing(at.point - sphere.center, magnitude(sphere.center) + sphere.radius);
}

// The face is the one nearest along the ray, so a ray that skims one face into the next gets the
// next.
LocalSurface surface_of(const Box& box, const At& at) {
  const auto along = [](std::size_t axis, double sign) {
    return Vector{axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
  };
  Vector outward;
  double nearest = kInfinity;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double to_min = std::abs(at.point[axis] - box.min[axis]);
    const double to_max = std::abs(at.point[axis] - box.max[axis]);
    const double gap = std::min(to_min, to_max) / std::abs(at.direction[axis]);
    if (gap < nearest) {
      const bool is_max = to_min == to_max ? at.direction[axis] < 0 : to_max < to_min;
      outward = along(axis, is_max ? 1 : -1);
      nearest = gap;
    }
  }
  return facing(outward, 0);  // A face's own coordinate is the point's, whose size counts anyway.
}

LocalSurface surface_of(const Cone& cone, const At& at) {
  const double height = length(cone.top - cone.base);
  const Vector axis = (cone.top - cone.base) / height;
  const double size = magnitude(cone.base) + height + std::max(cone.base_radius, cone.top_radius);
  const auto part = static_cast<ConePart>(at.part);
  if (part != ConePart::Side) {
    return facing(part == ConePart::TopCap ? axis : -axis, size);
  }
  const Vector radial = unit(across(at.point - cone.base, axis));
  const Vector lean = (cone.base_radius - cone.top_radius) * axis;
  return facing(is_finite(radial) ? height * radial + lean : lean, size);
}

LocalSurface surface_of(const Capsule& capsule, const At& at) {
  const Vector axis = capsule.top - capsule.base;
  const double share = std::clamp(dot(at.point - capsule.base, axis) / dot(axis, axis), 0.0, 1.0);
  return facing(at.point - (capsule.base + share * axis),
                magnitude(capsule.base) + magnitude(axis) + capsule.radius);
}

LocalSurface surface_of(const Disk& disk, const At& /*at*/) {
  return {disk.normal, disk.normal, magnitude(disk.center)};
}

LocalSurface surface_of(const Torus& torus, const At& at) {
  const Vector offset = at.point - torus.center;
  const Vector radial = unit(Vector{offset.x, 0, offset.z});
  return facing(is_finite(radial) ? offset - torus.major * radial : offset,
                magnitude(torus.center) + torus.major + torus.minor);
}

LocalSurface surface_of(const Plane& plane, const At& /*at*/) {
  return {plane.normal, plane.normal, std::abs(plane.offset)};
}

[[gnu::always_inline]] inline LocalSurface surface_of(const Triangle& triangle, const At& /*at*/) {
  const auto& v = triangle.vertices;
  return facing(cross(v[1] - v[0], v[2] - v[0]),
                std::max({magnitude(v[0]), magnitude(v[1]), magnitude(v[2])}));
}

LocalSurface surface_of(const MeshShape& shape, const At& at) {
  const Mesh& mesh = *shape.mesh;
  const Triangle triangle{mesh.vertices_of(at.part)};
  LocalSurface surface = surface_of(triangle, at);
  if (!shape.uses_normals || mesh.normal_corners.empty() ||
      mesh.normal_corners[at.part][0] == Mesh::kNone) {
    return surface;
  }
  const TexturePlace weights = barycentric(triangle.vertices, at.point);
  const Coordinate& b = weights.u;
  const Coordinate& c = weights.v;
  const double a = 1 - b.value - c.value;
  const auto normal = [&](std::size_t corner) {
    return as_vector(mesh.normals[mesh.normal_corners[at.part][corner]]);
  };
  const Normal blended = as_normal(unit(a * normal(0) + b.value * normal(1) + c.value * normal(2)));
  if (is_finite(blended)) {
    surface.shading = blended;
    // The file's normals say which side is out, whichever way its corners run.
    const bool is_inside_out = dot(normal(0) + normal(1) + normal(2), surface.outward) < 0;
    surface.outward = is_inside_out ? -surface.outward : surface.outward;
    const auto bulges = [&](std::size_t corner) {
      return dot(triangle.vertices[corner] - at.point, normal(corner)) > 0;
    };
    const bool is_curved = surface.shading != surface.outward;
    surface.bulging_mesh = is_curved && (bulges(0) || bulges(1) || bulges(2)) ? &mesh : nullptr;
  }
  return surface;
}

}  // namespace

LocalSurface local_surface(const Shape& shape, Point point, std::uint32_t part, Vector direction) {
  return std::visit(
      [&](const auto& kind) {
        return surface_of(kind, {point, part, direction});
      },
      shape);
}

TexturePlace barycentric(const std::array<Point, 3>& vertices, Point point) {
  const Vector to_second = vertices[1] - vertices[0];
  const Vector to_third = vertices[2] - vertices[0];
  const Vector normal = cross(to_second, to_third);
  const Vector scaled = (1 / dot(normal, normal)) * normal;
  const auto weight = [&](Vector gradient) {
    return Coordinate{dot(gradient, point - vertices[0]), as_normal(gradient)};
  };
  return {weight(cross(to_third, scaled)), weight(cross(scaled, to_second))};
}

}  // namespace nr
