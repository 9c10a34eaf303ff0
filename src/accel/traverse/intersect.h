// Where a ray first crosses a shape, from t_min on. A ray's direction may have any length.
//
// The functions here have no branches, so that a loop over a packet's lanes becomes SIMD code that
// gives the very digits that one ray alone gets.
#pragma once

#include "accel/packet.h"
#include "scene/shapes/shape.h"

namespace nr {

/// No comparison with it holds, so it is never within a ray's limits.
constexpr double kMiss = std::numeric_limits<double>::quiet_NaN();

/// The values of t between which a ray is inside a solid. NaN when it never is.
struct Interval {
  double enter;
  double leave;
};

/// From the ray's nearest point to the center, which keeps a small far sphere round (Haines et al.
/// 2019, "Precision improvements for ray/sphere intersection").
[[gnu::always_inline]] inline Interval interval_through(const Sphere& sphere, const Ray& ray) {
  const Vector from_center = ray.origin - sphere.center;
  const double per_length_squared = 1 / dot(ray.direction, ray.direction);
  const double nearest = -dot(from_center, ray.direction) * per_length_squared;
  const Vector gap = from_center + nearest * ray.direction;
  const double half =
      std::sqrt((sphere.radius * sphere.radius - dot(gap, gap)) * per_length_squared);
  return {nearest - half, nearest + half};
}

[[gnu::always_inline]] inline double intersect(const Sphere& sphere, const Ray& ray, double t_min) {
  const Interval interval = interval_through(sphere, ray);
  return interval.enter >= t_min ? interval.enter : interval.leave;
}

[[gnu::always_inline]] inline double intersect(const Plane& plane, const Ray& ray,
                                               double /*t_min*/) {
  const double t =
      (plane.offset - dot(plane.normal, ray.origin)) / dot(plane.normal, ray.direction);
  return std::abs(t) < kInfinity ? t : kMiss;
}

/// Between two planes across one axis. A ray that runs along them is inside always or never.
[[gnu::always_inline]] inline Interval interval_between(double low, double high, double start,
                                                        double speed) {
  const double at_low = (low - start) / speed;
  const double at_high = (high - start) / speed;
  const double always = ((start >= low) & (start <= high)) ? kInfinity : -kInfinity;
  return {speed == 0 ? -always : std::min(at_low, at_high),
          speed == 0 ? always : std::max(at_low, at_high)};
}

[[gnu::always_inline]] inline double intersect(const Box& box, const Ray& ray, double t_min) {
  const Interval x = interval_between(box.min.x, box.max.x, ray.origin.x, ray.direction.x);
  const Interval y = interval_between(box.min.y, box.max.y, ray.origin.y, ray.direction.y);
  const Interval z = interval_between(box.min.z, box.max.z, ray.origin.z, ray.direction.z);
  const double enter = std::max(std::max(x.enter, y.enter), z.enter);
  const double leave = std::min(std::min(x.leave, y.leave), z.leave);
  const double t = enter >= t_min ? enter : leave;
  return ((enter <= leave) & (std::abs(t) < kInfinity)) ? t : kMiss;
}

/// Leaves out most of the lanes that cannot intersect the ball, and none that can.
LaneMask lanes_near(const Sphere& ball, const RayLanes& rays, const PerLane<double>& t_min,
                    LaneMask lanes);

/// The parts of a cone.
enum class ConePart : std::uint32_t { Side, BaseCap, TopCap };

/// `t` may lie before t_min, and is then no hit.
struct ShapeHit {
  double t = kMiss;
  std::uint32_t part = 0;  ///< A ConePart, or a triangle's place in its mesh's aggregate.
};

/// For any shape but a mesh, which has an aggregate of its own.
ShapeHit intersect(const Shape& shape, const Ray& ray, double t_min);

double intersect(const Torus& torus, const Ray& ray, double t_min);

/// By its line. Watertight: no ray slips between two triangles that share an edge (Woop, Benthin
/// and Wald 2013).
bool line_hits_triangle(const Ray& ray, const std::array<Point, 3>& vertices);

constexpr double kGrazing = 0x1p-8;

/// Whether a ray intersects a plane at so flat an angle that the least error across it is a long
/// way along the ray. `approach` is the dot product of the ray's direction and the plane's unit
/// normal.
[[gnu::always_inline]] inline bool is_grazing(const Ray& ray, double approach) {
  return std::abs(approach) <= kGrazing * magnitude(ray.direction);
}

/// For such a ray: `t`, but no nearer or farther than all the corners are.
double within_corners(const Ray& ray, double t, const std::array<Point, 3>& vertices);

}  // namespace nr
