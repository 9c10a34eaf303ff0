// Transforms, named target-from-source: world_from_local = world_from_arm * arm_from_local.
#pragma once

#include <array>
#include <optional>

#include "math/ray.h"
#include "math/vector.h"

namespace nr {

struct Quaternion {
  double x = 0;
  double y = 0;
  double z = 0;
  double w = 1;
};

/// The top three rows of a 4 x 4 matrix that acts on column vectors. The identity by default.
struct Affine {
  std::array<Vector, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  Vector translation;

  Vector column(std::size_t axis) const { return {rows[0][axis], rows[1][axis], rows[2][axis]}; }
  bool operator==(const Affine&) const = default;
};

inline Vector operator*(const Affine& m, Vector v) {
  return {dot(m.rows[0], v), dot(m.rows[1], v), dot(m.rows[2], v)};
}

inline Point operator*(const Affine& m, Point p) {
  return as_point(m * as_vector(p) + m.translation);
}

inline Ray operator*(const Affine& m, const Ray& ray) {
  return {m * ray.origin, m * ray.direction};
}

inline Vector transposed_times(const Affine& m, Vector v) {
  return v.x * m.rows[0] + v.y * m.rows[1] + v.z * m.rows[2];
}

inline Affine operator*(const Affine& a, const Affine& b) {
  return {{transposed_times(b, a.rows[0]), transposed_times(b, a.rows[1]),
           transposed_times(b, a.rows[2])},
          a * b.translation + a.translation};
}

/// Brings a normal out of a local frame by the inverse transpose. It takes the inverse, the very
/// matrix that took the ray in. The result is not of unit length.
inline Normal normal_out_of(const Affine& local_from_outer, Normal local) {
  return as_normal(transposed_times(local_from_outer, as_vector(local)));
}

/// The largest absolute entry, leaving out the translation.
inline double magnitude(const Affine& m) {
  return std::max({magnitude(m.rows[0]), magnitude(m.rows[1]), magnitude(m.rows[2])});
}

/// The factor by which it scales volumes. It is negative for a mirror.
inline double determinant(const Affine& m) {
  return dot(m.rows[0], cross(m.rows[1], m.rows[2]));
}

Affine translation(Vector offset);
Affine scaling(Vector factors);
/// Right-handed. A true rotation only if `axis` is a unit vector.
Affine rotation(Vector axis, double degrees);
/// `q` need not be of unit length, but must not be zero.
Affine rotation(const Quaternion& q);
Affine from_columns(Vector x, Vector y, Vector z, Point origin);

/// Returns none when the matrix has no inverse that doubles can hold.
std::optional<Affine> inverse(const Affine& m);

/// Whether it flattens space, as far as its digits can tell. A tiny scale alone does not.
bool is_singular(const Affine& m);

/// The factor by which it scales every length, if it keeps shapes.
std::optional<double> uniform_scale(const Affine& m);

/// No vector grows by more than this. Exact for rotations with a uniform scale.
double largest_stretch(const Affine& m);

/// All sixteen numbers, row by row.
std::array<double, 16> entries(const Affine& m);

}  // namespace nr
