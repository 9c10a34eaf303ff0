#include "accel/traverse/intersect.h"

#include "accel/lane_loops.h"
#include "base/overloaded.h"

namespace nr {
namespace {

/// A ray, split into its parts along a shape's axis and across it. Its own t = 0 is its nearest
/// point to the shape, so that a far origin costs no digits; `shift` is that point's real t.
struct AxialRay {
  double shift;
  double height;
  double climb;
  Vector offset;
  Vector drift;
  double axis_length;
};

AxialRay along_axis(Point base, Point top, const Ray& ray) {
  const double axis_length = length(top - base);
  const Vector axis = (top - base) / axis_length;
  const Vector from_base = ray.origin - base;
  const double shift =
      dot(0.5 * (top - base) - from_base, ray.direction) / dot(ray.direction, ray.direction);
  const Vector start = from_base + shift * ray.direction;
  return {shift,
          dot(start, axis),
          dot(ray.direction, axis),
          across(start, axis),
          across(ray.direction, axis),
          axis_length};
}

/// Inside an endless cylinder, or the half of a double cone where the radius is positive.
Interval interval_inside_side(const AxialRay& ray, double base_radius, double slope) {
  const double radius = base_radius + slope * ray.height;
  const double growth = slope * ray.climb;
  const double a = dot(ray.drift, ray.drift) - growth * growth;
  const double b = dot(ray.offset, ray.drift) - radius * growth;
  const double c = dot(ray.offset, ray.offset) - radius * radius;
  if (a == 0 && b == 0) {
    return c <= 0 ? Interval{-kInfinity, kInfinity} : Interval{kMiss, kMiss};
  }
  // This is b^2 - a c, in a form that does not cancel for a thin shape.
  const Vector widening = radius * ray.drift - growth * ray.offset;
  const Vector turning = cross(ray.offset, ray.drift);
  const double discriminant = dot(widening, widening) - dot(turning, turning);
  if (discriminant < 0 && a >= 0) {
    return {kMiss, kMiss};
  }
  const double q = -(b + std::copysign(std::sqrt(std::max(discriminant, 0.0)), b));
  const double other = q == 0 ? 0 : c / q;
  const double first = std::min(q / a, other);
  const double second = std::max(q / a, other);
  if (a >= 0) {
    return {first, second};
  }
  return growth > 0 ? Interval{second, kInfinity} : Interval{-kInfinity, first};
}

ShapeHit intersect_cone(const Cone& cone, const Ray& world_ray, double t_min) {
  const AxialRay ray = along_axis(cone.base, cone.top, world_ray);
  const double slope = (cone.top_radius - cone.base_radius) / ray.axis_length;
  const Interval side = interval_inside_side(ray, cone.base_radius, slope);
  const Interval slab = interval_between(0, ray.axis_length, ray.height, ray.climb);
  if (!(side.enter <= slab.leave && slab.enter <= side.leave && slab.enter <= slab.leave)) {
    return {};
  }
  const auto hit_at = [&](double on_side, double on_cap, bool is_side, bool is_top) {
    const ConePart cap = is_top ? ConePart::TopCap : ConePart::BaseCap;
    const double on_open_end = cone.has_caps ? on_cap : kMiss;
    return ShapeHit{ray.shift + (is_side ? on_side : on_open_end),
                    static_cast<std::uint32_t>(is_side ? ConePart::Side : cap)};
  };
  const ShapeHit enter = hit_at(side.enter, slab.enter, side.enter > slab.enter, ray.climb < 0);
  return enter.t >= t_min ? enter
                          : hit_at(side.leave, slab.leave, side.leave<slab.leave, ray.climb> 0);
}

// A capsule is convex, so the ray is inside from its first entry into any part to its last exit.
double intersect_capsule(const Capsule& capsule, const Ray& world_ray, double t_min) {
  const AxialRay ray = along_axis(capsule.base, capsule.top, world_ray);
  const Interval side = interval_inside_side(ray, capsule.radius, 0);
  if (std::isnan(side.enter)) {
    return kMiss;
  }
  const Interval slab = interval_between(0, ray.axis_length, ray.height, ray.climb);
  const Interval middle{ray.shift + std::max(side.enter, slab.enter),
                        ray.shift + std::min(side.leave, slab.leave)};
  Interval whole{kInfinity, -kInfinity};
  for (const Interval part : {middle, interval_through({capsule.base, capsule.radius}, world_ray),
                              interval_through({capsule.top, capsule.radius}, world_ray)}) {
    if (part.enter <= part.leave) {
      whole = {std::min(whole.enter, part.enter), std::max(whole.leave, part.leave)};
    }
  }
  if (whole.enter > whole.leave) {
    return kMiss;
  }
  return whole.enter >= t_min ? whole.enter : whole.leave;
}

double intersect_disk(const Disk& disk, const Ray& ray) {
  const Vector from_center = ray.origin - disk.center;
  const double t = -dot(disk.normal, from_center) / dot(disk.normal, ray.direction);
  const Vector offset = from_center + t * ray.direction;
  return dot(offset, offset) <= disk.radius * disk.radius ? t : kMiss;
}

double intersect_triangle(const Triangle& triangle, const Ray& ray, double t_min) {
  const std::array<Point, 3>& vertices = triangle.vertices;
  if (!line_hits_triangle(ray, vertices)) {
    return kMiss;
  }
  const Vector normal = unit(cross(vertices[1] - vertices[0], vertices[2] - vertices[0]));
  const double approach = dot(normal, ray.direction);
  const double t = dot(normal, vertices[0] - ray.origin) / approach;
  if (!(t >= t_min && std::abs(t) < kInfinity)) {
    return kMiss;
  }
  return is_grazing(ray, approach) ? within_corners(ray, t, vertices) : t;
}

}  // namespace

// Watertight (Woop, Benthin and Wald 2013): seen along the ray, two triangles that share an edge
// work out the same two products for it, so the ray cannot fall outside both.
bool line_hits_triangle(const Ray& ray, const std::array<Point, 3>& vertices) {
  const Vector d = ray.direction;
  const std::size_t wider = std::abs(d.x) > std::abs(d.y) ? 0 : 1;
  const std::size_t z = std::abs(d[wider]) > std::abs(d.z) ? wider : 2;
  std::array<double, 3> xs{};
  std::array<double, 3> ys{};
  for (std::size_t i = 0; i < 3; ++i) {
    const Vector corner = vertices[i] - ray.origin;
    xs[i] = corner[(z + 1) % 3] - d[(z + 1) % 3] / d[z] * corner[z];
    ys[i] = corner[(z + 2) % 3] - d[(z + 2) % 3] / d[z] * corner[z];
  }
  const auto edge = [&](std::size_t a, std::size_t b) { return xs[a] * ys[b] - ys[a] * xs[b]; };
  const auto straddles = [](double a, double b, double c) {
    return std::min({a, b, c}) <= 0 && std::max({a, b, c}) >= 0;
  };
  const auto [least, most] = std::minmax({edge(0, 1), edge(1, 2), edge(2, 0)});
  return (least >= 0 || most <= 0) && straddles(xs[0], xs[1], xs[2]) &&
         straddles(ys[0], ys[1], ys[2]);
}

double within_corners(const Ray& ray, double t, const std::array<Point, 3>& vertices) {
  const auto along = [&](Point vertex) {
    return dot(vertex - ray.origin, ray.direction) / dot(ray.direction, ray.direction);
  };
  const auto [nearest, farthest] =
      std::minmax({along(vertices[0]), along(vertices[1]), along(vertices[2])});
  return std::clamp(t, nearest, farthest);
}

LaneMask lanes_near(const Sphere& ball, const RayLanes& rays, const PerLane<double>& t_min,
                    LaneMask lanes) {
  const LaneMask misses = for_lanes(lanes, [&, ball](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector to_center = ball.center - rays.origin[lane];
    const Vector direction = rays.direction[lane];
    const double ahead = dot(to_center, direction);
    const double ahead_or_zero = ((t_min[lane] >= 0) & (ahead < 0)) ? 0 : ahead;
    // The factor outweighs the rounding in this difference of squares.
    const double outside = (1 - 0x1p-40) * dot(to_center, to_center) - ball.radius * ball.radius;
    return outside * dot(direction, direction) > ahead_or_zero * ahead_or_zero;
  });
  return lanes & ~misses;
}

ShapeHit intersect(const Shape& shape, const Ray& ray, double t_min) {
  return std::visit(
      Overloaded{
          [&](const Sphere& sphere) { return ShapeHit{intersect(sphere, ray, t_min)}; },
          [&](const Box& box) { return ShapeHit{intersect(box, ray, t_min)}; },
          [&](const Cone& cone) { return intersect_cone(cone, ray, t_min); },
          [&](const Capsule& capsule) { return ShapeHit{intersect_capsule(capsule, ray, t_min)}; },
          [&](const Disk& disk) { return ShapeHit{intersect_disk(disk, ray)}; },
          [&](const Torus& torus) { return ShapeHit{intersect(torus, ray, t_min)}; },
          [&](const Plane& plane) { return ShapeHit{intersect(plane, ray, t_min)}; },
          [&](const Triangle& triangle) {
            return ShapeHit{intersect_triangle(triangle, ray, t_min)};
          },
          [&](const MeshShape&) { return ShapeHit{}; },
      },
      shape);
}

}  // namespace nr
