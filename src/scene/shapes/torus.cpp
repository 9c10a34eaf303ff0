// A ray intersects a torus at the roots of a quartic, whose closed form loses too many digits. But
// between two of its turning points it has at most one root, and the true distance to the surface
// can find that root to the last digit. The turning points come the same way from its derivatives
// (Yuksel 2022, "High-performance polynomial root finding for graphics").

#include "scene/shapes/torus.h"

namespace nr {
namespace {

struct Sample {
  double value;
  double slope;
};

/// The root between two points where the function's signs differ, by Newton's steps that fall back
/// on halving when they leave the bracket.
template <class Function>
double root_between(double low, double high, bool is_negative_at_low, Function function) {
  constexpr int kMostSteps = 80;
  const double close_enough = 0x1p-40 * (high - low);
  double x = (low + high) / 2;
  for (int step = 0; step < kMostSteps; ++step) {
    const Sample sample = function(x);
    ((sample.value < 0) == is_negative_at_low ? low : high) = x;
    const double next = x - sample.value / sample.slope;
    if (std::abs(next - x) <= close_enough) {
      return std::clamp(next, low, high);
    }
    x = next > low && next < high ? next : (low + high) / 2;
  }
  return x;
}

/// Up to three turning points, and then the end of the stretch.
struct Stops {
  std::array<double, 4> at{};
  std::size_t count = 0;

  void add(double x) { at[count++] = x; }
};

/// Returns the turning points of x^4 + p x^2 + q x + r between `low` and `high`.
Stops turning_points(double p, double q, double low, double high) {
  const auto derivative = [&](double x) {
    return Sample{(4 * x * x + 2 * p) * x + q, 12 * x * x + 2 * p};
  };
  const double bend = std::sqrt(std::max(-p / 6, 0.0));
  Stops stops;
  double from = low;
  for (const double limit : {-bend, bend, high}) {
    const double to = std::clamp(limit, from, high);
    const bool is_negative = derivative(from).value < 0;
    if (is_negative != (derivative(to).value < 0)) {
      stops.add(root_between(from, to, is_negative, derivative));
    }
    from = to;
  }
  stops.add(high);
  return stops;
}

}  // namespace

ShapeHit Torus::intersect(const Ray& ray, double t_min) const {
  // From here on, x is the distance from the ray's nearest point to the center.
  const double speed = length(ray.direction);
  const Vector direction = ray.direction / speed;
  const double nearest = -dot(ray.origin - center, direction);
  const Vector start = (ray.origin - center) + nearest * direction;

  constexpr double kRoom = 1.001;
  const double outer = kRoom * (major + minor);
  const double half_chord = std::sqrt(outer * outer - dot(start, start));
  const Interval slab = interval_between(-kRoom * minor, kRoom * minor, start.y, direction.y);
  double low = std::max({-half_chord, slab.enter, t_min * speed - nearest});
  const double high = std::min(half_chord, slab.leave);
  if (!(low < high)) {
    return {};
  }

  const auto distance = [&](double x) {
    const Vector point = start + x * direction;
    const double from_axis = std::sqrt(point.x * point.x + point.z * point.z);
    const double outward = from_axis - major;
    const double spread = (point.x * direction.x + point.z * direction.z) / from_axis;
    return Sample{outward * outward + point.y * point.y - minor * minor,
                  2 * (outward * spread + point.y * direction.y)};
  };
  const double major_squared = major * major;
  const double p = 2 * (dot(start, start) + major_squared - minor * minor) -
                   4 * major_squared * (1 - direction.y * direction.y);
  const Stops stops = turning_points(p, 8 * major_squared * start.y * direction.y, low, high);
  const bool is_inside = distance(low).value < 0;
  for (std::size_t i = 0; i < stops.count; ++i) {
    if ((distance(stops.at[i]).value < 0) != is_inside) {
      return {(nearest + root_between(low, stops.at[i], is_inside, distance)) / speed};
    }
    low = stops.at[i];
  }
  return {};
}

}  // namespace nr
