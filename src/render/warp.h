// Maps from the unit square to the shapes that are sampled. Those that are always inlined have no
// branches, for lane_loops.h.
#pragma once

#include "image/texture.h"
#include "math/affine.h"
#include "math/angle.h"

namespace nr {

constexpr double kBelowOne = 1 - 0x1p-53;

/// Three unit vectors at right angles, of which z is given (Duff et al. 2017).
struct Basis {
  [[gnu::always_inline]] explicit Basis(Vector unit_z = {0, 0, 1}) : z(unit_z) {
    const double sign = std::copysign(1.0, z.z);
    const double a = -1 / (sign + z.z);
    const double b = z.x * z.y * a;
    x = {1 + sign * z.x * z.x * a, sign * b, -sign * z.x};
    y = {b, sign + z.y * z.y * a, -z.y};
  }

  Vector to_local(Vector v) const { return {dot(v, x), dot(v, y), dot(v, z)}; }
  [[gnu::always_inline]] Vector to_outer(Vector v) const { return v.x * x + v.y * y + v.z * z; }

  Vector x;
  Vector y;
  Vector z;
};

/// Returns the point at `radius` from the z axis, `turns` of the way around it.
inline Vector around_z(double radius, double turns, double z = 0) {
  return {radius * std::cos(2 * kPi * turns), radius * std::sin(2 * kPi * turns), z};
}

/// Is uniform on the unit disc in the xy plane, and keeps strata compact (Shirley and Chiu 1997).
[[gnu::always_inline]] inline Vector point_on_disc(Uv u) {
  const double a = 2 * u.u - 1;
  const double b = 2 * u.v - 1;
  const bool is_wide = std::abs(a) > std::abs(b);
  const double radius = is_wide ? a : b;
  const double angle = kPi / 4 * (is_wide ? b : a) / (radius == 0 ? 1 : radius);
  // Within an eighth of a turn this series is right to 1e-11, and far quicker than a call.
  const double s = angle * angle;
  const double sine = angle * ((1 - s * (1.0 / 6)) + s * s * (1.0 / 120 - s * (1.0 / 5040)) +
                               (s * s) * (s * s) * (1.0 / 362880 - s * (1.0 / 39916800)));
  const double cosine = std::sqrt(1 - sine * sine);
  return {radius * (is_wide ? cosine : sine), radius * (is_wide ? sine : cosine), 0};
}

/// Has the density z / pi.
[[gnu::always_inline]] inline Vector cosine_direction(Uv u) {
  const Vector disc = point_on_disc(u);
  return {disc.x, disc.y, std::sqrt(std::max(1 - dot(disc, disc), 0.0))};
}

/// Is uniform on the cap of the unit sphere that reaches `depth` down from +z. A depth of 2 is all.
[[gnu::always_inline]] inline Vector direction_in_cap(Uv u, double depth) {
  const Vector disc = point_on_disc(u);
  const double drop = depth * dot(disc, disc);
  const double widening = std::sqrt(std::max(depth * (2 - drop), 0.0));
  return {widening * disc.x, widening * disc.y, 1 - drop};
}

/// Chooses the first of two with this chance, and stretches `u` so that it is uniform again.
inline bool chooses_first(double& u, double chance) {
  const bool is_first = u < chance;
  u = std::min(is_first ? u / chance : (u - chance) / (1 - chance), kBelowOne);
  return is_first;
}

/// Returns the solid angle in a local frame for each unit of it in the outer one, around the unit
/// direction `outer`. So a density by local solid angle, times this, is exact under any shear.
inline double solid_angle_ratio(const Affine& local_from_outer, Vector outer) {
  const double stretch = length(local_from_outer * outer);
  return std::abs(determinant(local_from_outer)) / (stretch * stretch * stretch);
}

}  // namespace nr
