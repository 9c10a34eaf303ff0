// Each shape's texture coordinates. An upright shape shows its picture's middle to +z.

#include "accel/local_surface.h"
#include "accel/traverse/intersect.h"
#include "math/angle.h"

namespace nr {
namespace {

struct Spot {
  Point point;
  std::uint32_t part;
  Vector outward;
};

/// `at_zero` where the offset is zero, growing by 1 for each `span` along the unit `axis`.
Coordinate linear(Vector offset, Vector axis, double span, double at_zero) {
  return {at_zero + dot(offset, axis) / span, as_normal(axis / span), false};
}

/// The angle from the unit `middle` toward the unit `forward`: 0.5 there, and 1 more for each
/// `span`.
Coordinate angular(Vector offset, Vector middle, Vector forward, double span) {
  const double x = dot(offset, middle);
  const double y = dot(offset, forward);
  return {0.5 + std::atan2(y, x) / span,
          as_normal((x * forward - y * middle) / (span * (x * x + y * y))), span > kPi};
}

Coordinate around(Vector offset, Vector axis) {
  const Tangents tangents = tangents_of(axis);
  return angular(offset, -tangents.second, tangents.first, 2 * kPi);
}

/// From below to above, as seen from the y axis's side of the point.
Coordinate upward(Vector offset, Vector from_center, double span) {
  return angular(offset, unit(Vector{from_center.x, 0, from_center.z}), {0, 1, 0}, span);
}

TexturePlace on_circle(Vector offset, Vector outward, double radius) {
  const Tangents tangents = tangents_of(outward);
  return {linear(offset, tangents.first, 2 * radius, 0.5),
          linear(offset, tangents.second, 2 * radius, 0.5)};
}

TexturePlace place_on(const Sphere& sphere, const Spot& at) {
  const Vector offset = at.point - sphere.center;
  return {around(offset, {0, 1, 0}), upward(offset, offset, kPi)};
}

TexturePlace place_on(const Box& box, const Spot& at) {
  const Bounds bounds{box.min, box.max};
  const auto across_face = [&](Vector axis) {
    return linear(at.point - bounds.center(), axis, std::abs(dot(bounds.size(), axis)), 0.5);
  };
  const Tangents tangents = tangents_of(at.outward);
  return {across_face(tangents.first), across_face(tangents.second)};
}

TexturePlace place_on(const Cone& cone, const Spot& at) {
  const Vector offset = at.point - cone.base;
  const auto part = static_cast<ConePart>(at.part);
  if (part != ConePart::Side) {
    return on_circle(offset, at.outward,
                     part == ConePart::TopCap ? cone.top_radius : cone.base_radius);
  }
  const Vector axis = cone.top - cone.base;
  return {around(offset, unit(axis)), linear(offset, unit(axis), length(axis), 0)};
}

// v is the distance over the surface, from pole to pole.
TexturePlace place_on(const Capsule& capsule, const Spot& at) {
  const double height = length(capsule.top - capsule.base);
  const Vector axis = unit(capsule.top - capsule.base);
  const Vector offset = at.point - capsule.base;
  const double whole = height + kPi * capsule.radius;
  const double over_cap = capsule.radius * std::acos(std::clamp(-dot(at.outward, axis), -1.0, 1.0));
  return {around(offset, axis),
          {(over_cap + std::clamp(dot(offset, axis), 0.0, height)) / whole,
           as_normal(unit(across(axis, at.outward)) / whole), false}};
}

TexturePlace place_on(const Disk& disk, const Spot& at) {
  return on_circle(at.point - disk.center, at.outward, disk.radius);
}

TexturePlace place_on(const Torus& torus, const Spot& at) {
  const Vector offset = at.point - torus.center;
  return {around(offset, {0, 1, 0}), upward(torus.minor * at.outward, offset, 2 * kPi)};
}

TexturePlace place_on(const Plane& /*plane*/, const Spot& at) {
  const Tangents tangents = tangents_of(at.outward);
  return {{dot(at.point, tangents.first), as_normal(tangents.first)},
          {dot(at.point, tangents.second), as_normal(tangents.second)}};
}

TexturePlace place_on(const Triangle& triangle, const Spot& at) {
  TexturePlace place = barycentric(triangle.vertices, at.point);
  place.u.repeats = place.v.repeats = false;
  return place;
}

TexturePlace place_on(const MeshShape& shape, const Spot& at) {
  const Mesh& mesh = *shape.mesh;
  TexturePlace weights = barycentric(mesh.vertices_of(at.part), at.point);
  const auto interpolated = [&](const auto& values) {
    const Mesh::Corners& corners = mesh.triangles[at.part];
    return (1 - weights.u.value - weights.v.value) * values[corners[0]] +
           weights.u.value * values[corners[1]] + weights.v.value * values[corners[2]];
  };
  weights.vertex_color = mesh.colors.empty() ? grey(1) : interpolated(mesh.colors);
  weights.vertex_alpha = mesh.alphas.empty() ? 1 : interpolated(mesh.alphas);
  if (mesh.uv_corners.empty() || mesh.uv_corners[at.part][0] == Mesh::kNone) {
    return weights;
  }
  const auto blend = [&](double Uv::*member) {
    const auto value = [&](std::size_t corner) {
      return mesh.uvs[mesh.uv_corners[at.part][corner]].*member;
    };
    const double second = value(1) - value(0);
    const double third = value(2) - value(0);
    return Coordinate{
        value(0) + second * weights.u.value + third * weights.v.value,
        as_normal(second * as_vector(weights.u.gradient) + third * as_vector(weights.v.gradient))};
  };
  return {blend(&Uv::u), blend(&Uv::v), true, weights.vertex_color, weights.vertex_alpha};
}

}  // namespace

TexturePlace texture_place(const Shape& shape, Point point, std::uint32_t part, Normal outward) {
  return std::visit(
      [&](const auto& kind) {
        return place_on(kind, {point, part, as_vector(outward)});
      },
      shape);
}

}  // namespace nr
