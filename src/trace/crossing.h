// Where a ray first crosses a shape, from t_min on. A ray's direction may have any length.
//
// The functions here have no branches, so that a loop over a packet's lanes becomes SIMD code that
// gives the very digits that one ray alone gets.
#pragma once

#include "scene/shape.h"
#include "trace/packet.h"

namespace nr {

/// No comparison with it holds, so it is never within a ray's limits.
constexpr double kMiss = std::numeric_limits<double>::quiet_NaN();

/// The values of t between which a ray is inside a solid. NaN when it never is.
struct Passage {
  double enter;
  double leave;
};

/// From the ray's nearest point to the center, which keeps a small far sphere round (Haines et al.
/// 2019, "Precision improvements for ray/sphere intersection").
[[gnu::always_inline]] inline Passage passage_through(const Sphere& sphere, const Ray& ray) {
  const Vector from_center = ray.origin - sphere.center;
  const double per_length_squared = 1 / dot(ray.direction, ray.direction);
  const double nearest = -dot(from_center, ray.direction) * per_length_squared;
  const Vector gap = from_center + nearest * ray.direction;
  const double half =
      std::sqrt((sphere.radius * sphere.radius - dot(gap, gap)) * per_length_squared);
  return {nearest - half, nearest + half};
}

[[gnu::always_inline]] inline double first_crossing(const Sphere& sphere, const Ray& ray,
                                                    double t_min) {
  const Passage passage = passage_through(sphere, ray);
  return passage.enter >= t_min ? passage.enter : passage.leave;
}

[[gnu::always_inline]] inline double first_crossing(const Plane& plane, const Ray& ray,
                                                    double /*t_min*/) {
  const double t =
      (plane.offset - dot(plane.normal, ray.origin)) / dot(plane.normal, ray.direction);
  return std::abs(t) < kInfinity ? t : kMiss;
}

/// Between two planes across one axis. A ray that runs along them is inside always or never.
[[gnu::always_inline]] inline Passage passage_between(double low, double high, double start,
                                                      double speed) {
  const double at_low = (low - start) / speed;
  const double at_high = (high - start) / speed;
  const double always = ((start >= low) & (start <= high)) ? kInfinity : -kInfinity;
  return {speed == 0 ? -always : std::min(at_low, at_high),
          speed == 0 ? always : std::max(at_low, at_high)};
}

[[gnu::always_inline]] inline double first_crossing(const Box& box, const Ray& ray, double t_min) {
  const Passage x = passage_between(box.min.x, box.max.x, ray.origin.x, ray.direction.x);
  const Passage y = passage_between(box.min.y, box.max.y, ray.origin.y, ray.direction.y);
  const Passage z = passage_between(box.min.z, box.max.z, ray.origin.z, ray.direction.z);
  const double enter = std::max(std::max(x.enter, y.enter), z.enter);
  const double leave = std::min(std::min(x.leave, y.leave), z.leave);
  const double t = enter >= t_min ? enter : leave;
  return ((enter <= leave) & (std::abs(t) < kInfinity)) ? t : kMiss;
}

/// Leaves out most of the lanes that cannot meet the ball, and none that can.
LaneMask lanes_near(const Sphere& ball, const RayLanes& rays, const PerLane<double>& t_min,
                    LaneMask lanes);

/// The parts of a cone.
enum class ConePart : std::uint32_t { Side, BaseCap, TopCap };

/// `t` may lie before t_min, and is then no hit.
struct Crossing {
  double t = kMiss;
  std::uint32_t part = 0;  ///< A ConePart, or the index of a mesh's triangle.
};

/// For any shape but a mesh, which has a level of its own.
Crossing first_crossing(const Shape& shape, const Ray& ray, double t_min);

double first_crossing(const Torus& torus, const Ray& ray, double t_min);

class TrianglePlane {
 public:
  explicit TrianglePlane(const std::array<Point, 3>& vertices)
      : vertices_(vertices),
        normal_(cross(vertices[1] - vertices[0], vertices[2] - vertices[0])),
        grazing_(0x1p-8 * magnitude(normal_)) {}

  /// By its line. Watertight: no ray slips between two triangles that share an edge.
  bool is_pierced_by(const Ray& ray) const;

  /// For a ray that is known to pass through the triangle.
  [[gnu::always_inline]] double distance(const Ray& ray, double t_min) const {
    const double approach = dot(normal_, ray.direction);
    const double t = dot(normal_, vertices_[0] - ray.origin) / approach;
    if (!(t >= t_min && std::abs(t) < kInfinity)) {
      return kMiss;
    }
    return std::abs(approach) > grazing_ * magnitude(ray.direction) ? t : within_vertices(ray, t);
  }

 private:
  /// At a grazing angle the least error across the triangle is a long way along the ray.
  double within_vertices(const Ray& ray, double t) const;

  std::array<Point, 3> vertices_;
  Vector normal_;
  double grazing_;
};

}  // namespace nr
