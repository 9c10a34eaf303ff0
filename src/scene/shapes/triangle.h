#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "scene/shapes/geometry.h"

namespace nr {

constexpr double kGrazing = 0x1p-8;

/// Whether a ray intersects a plane at so flat an angle that the least error across it is a long
/// way along the ray. `approach` is the dot product of the ray's direction and the plane's unit
/// normal.
[[gnu::always_inline]] inline bool is_grazing(const Ray& ray, double approach) {
  return std::abs(approach) <= kGrazing * magnitude(ray.direction);
}

/// A triangle seen along a ray, which passes through (0, 0).
struct ProjectedTriangle {
  std::array<double, 3> xs{};
  std::array<double, 3> ys{};
  bool is_mirrored = false;  ///< A triangle that faces the ray runs anticlockwise only if so.

  double edge(std::size_t a, std::size_t b) const { return xs[a] * ys[b] - ys[a] * xs[b]; }
};

inline ProjectedTriangle project_along(const Ray& ray, const std::array<Point, 3>& vertices) {
  const Vector d = ray.direction;
  const std::size_t wider = std::abs(d.x) > std::abs(d.y) ? 0 : 1;
  const std::size_t z = std::abs(d[wider]) > std::abs(d.z) ? wider : 2;
  ProjectedTriangle flat{.is_mirrored = d[z] < 0};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector corner = vertices[i] - ray.origin;
    flat.xs[i] = corner[(z + 1) % 3] - d[(z + 1) % 3] / d[z] * corner[z];
    flat.ys[i] = corner[(z + 2) % 3] - d[(z + 2) % 3] / d[z] * corner[z];
  }
  return flat;
}

/// This test is watertight (Woop, Benthin and Wald 2013): seen along the ray, two triangles that
/// share an edge work out the same two products for it, so the ray cannot fall outside both.
inline bool line_hits_triangle(const Ray& ray, const std::array<Point, 3>& vertices) {
  const ProjectedTriangle flat = project_along(ray, vertices);
  const auto& [xs, ys, is_mirrored] = flat;
  const auto straddles = [](double a, double b, double c) {
    return std::min({a, b, c}) <= 0 && std::max({a, b, c}) >= 0;
  };
  const auto [least, most] = std::minmax({flat.edge(0, 1), flat.edge(1, 2), flat.edge(2, 0)});
  return (least >= 0 || most <= 0) && straddles(xs[0], xs[1], xs[2]) &&
         straddles(ys[0], ys[1], ys[2]);
}

/// Returns the `t` of a grazing ray, but no nearer or farther than all the corners are.
inline double within_corners(const Ray& ray, double t, const std::array<Point, 3>& vertices) {
  const auto along = [&](Point vertex) {
    return dot(vertex - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
  };
  const auto [nearest, farthest] =
      std::minmax({along(vertices[0]), along(vertices[1]), along(vertices[2])});
  return std::clamp(t, nearest, farthest);
}

/// Returns the weights of a triangle's second and third corners, as functions of position.
inline TexturePlace barycentric(const std::array<Point, 3>& vertices, Point point) {
  const Vector to_second = vertices[1] - vertices[0];
  const Vector to_third = vertices[2] - vertices[0];
  const Vector normal = cross(to_second, to_third);
  const Vector scaled = (1 / dot(normal, normal)) * normal;
  const auto weight = [&](Vector gradient) {
    return Coordinate{dot(gradient, point - vertices[0]), as_normal(gradient)};
  };
  return {weight(cross(to_third, scaled)), weight(cross(scaled, to_second))};
}

struct Triangle {
  std::array<Point, 3> vertices;

  static constexpr std::array kWords{"Triangle"};
  static Triangle read(FieldReader& fields, std::string_view /*word*/) {
    const auto vertex = [&](const char* name) {
      if (!fields.has(name)) {
        fields.error(name, std::string("this Triangle has no '") + name +
                               "'; it needs vertex0, vertex1 and vertex2");
      }
      return fields.point(name, {});
    };
    return {{vertex("vertex0"), vertex("vertex1"), vertex("vertex2")}};
  }

  Bounds bounds(const Affine& m) const {
    Bounds box;
    for (const Point vertex : vertices) {
      box.include(m * vertex);
    }
    return box;
  }

  ShapeHit intersect(const Ray& ray, double t_min) const {
    if (!line_hits_triangle(ray, vertices)) {
      return {};
    }
    const Vector normal = unit(cross(vertices[1] - vertices[0], vertices[2] - vertices[0]));
    const double approach = dot(normal, ray.direction);
    const double t = dot(normal, vertices[0] - ray.origin) / approach;
    if (!(t >= t_min && std::abs(t) < kInfinity)) {
      return {};
    }
    return {is_grazing(ray, approach) ? within_corners(ray, t, vertices) : t};
  }

  [[gnu::always_inline]] LocalSurface surface(const ShapePoint& /*at*/) const {
    const auto& v = vertices;
    return surface_facing(cross(v[1] - v[0], v[2] - v[0]),
                          std::max({magnitude(v[0]), magnitude(v[1]), magnitude(v[2])}));
  }

  TexturePlace texture_place(const ShapePoint& at, Vector /*outward*/) const {
    TexturePlace place = barycentric(vertices, at.point);
    place.u.repeats = place.v.repeats = false;
    return place;
  }
};

}  // namespace nr
