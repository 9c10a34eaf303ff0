#include "math/quaternion.h"

#include <cmath>

#include "math/angle.h"

namespace nr {
namespace {

Vector vector_part(const Quaternion& q) {
  return {q.x, q.y, q.z};
}

Quaternion of_parts(Vector v, double w) {
  return {v.x, v.y, v.z, w};
}

Quaternion normalised(Vector v, double w) {
  const double size = std::sqrt(dot(v, v) + w * w);
  return of_parts(v / size, w / size);
}

}  // namespace

Quaternion turn_about(Vector unit_axis, double degrees) {
  const SineCosine half = sine_cosine(degrees / 2);
  return of_parts(half.sine * unit_axis, half.cosine);
}

// From whichever of the four parts is the largest, so that nothing cancels (Shepperd 1978).
Quaternion quaternion_of(const Affine& rotation) {
  const auto& [x, y, z] = rotation.rows;
  const double trace = x.x + y.y + z.z;
  if (trace >= std::max({x.x, y.y, z.z})) {
    return normalised({z.y - y.z, x.z - z.x, y.x - x.y}, 1 + trace);
  }
  if (x.x >= std::max(y.y, z.z)) {
    return normalised({1 + 2 * x.x - trace, x.y + y.x, x.z + z.x}, z.y - y.z);
  }
  if (y.y >= z.z) {
    return normalised({x.y + y.x, 1 + 2 * y.y - trace, y.z + z.y}, x.z - z.x);
  }
  return normalised({x.z + z.x, y.z + z.y, 1 + 2 * z.z - trace}, y.x - x.y);
}

Quaternion operator*(const Quaternion& a, const Quaternion& b) {
  const Vector u = vector_part(a);
  const Vector v = vector_part(b);
  return of_parts(a.w * v + b.w * u + cross(u, v), a.w * b.w - dot(u, v));
}

Vector operator*(const Quaternion& q, Vector v) {
  const Vector twice_across = 2 * cross(vector_part(q), v);
  return v + q.w * twice_across + cross(vector_part(q), twice_across);
}

Quaternion inverse(const Quaternion& q) {
  return of_parts(-vector_part(q), q.w);
}

Vector rotation_vector(const Quaternion& q) {
  const Vector v = q.w < 0 ? -vector_part(q) : vector_part(q);
  const double sine = length(v);
  return sine > 0 ? (2 * std::atan2(sine, std::abs(q.w)) / sine) * v : Vector{};
}

Quaternion from_rotation_vector(Vector radians_about) {
  const double angle = length(radians_about);
  return angle > 0 ? of_parts((std::sin(angle / 2) / angle) * radians_about, std::cos(angle / 2))
                   : Quaternion{};
}

Quaternion slerp(const Quaternion& from, const Quaternion& to, double share) {
  return from * from_rotation_vector(share * rotation_vector(inverse(from) * to));
}

Quaternion lerp(const Quaternion& from, const Quaternion& to, double share) {
  const double alike = dot(vector_part(from), vector_part(to)) + from.w * to.w;
  const double to_share = alike < 0 ? -share : share;
  return normalised((1 - share) * vector_part(from) + to_share * vector_part(to),
                    (1 - share) * from.w + to_share * to.w);
}

}  // namespace nr
