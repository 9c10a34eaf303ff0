#include "math/affine.h"

#include "math/angle.h"

namespace nr {
namespace {

/// Dividing by it loses no digit, and brings `value` into [1, 2).
double power_of_two_near(double value) {
  return std::ldexp(1.0, std::ilogb(value));
}

}  // namespace

Affine translation(Vector offset) {
  Affine m;
  m.translation = offset;
  return m;
}

Affine scaling(Vector factors) {
  return {{{{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}}}, {}};
}

// Rodrigues' formula.
Affine rotation(Vector axis, double degrees) {
  const SineCosine angle = sine_cosine(degrees);
  const auto turned = [&](Vector v) {
    const Vector along = dot(axis, v) * axis;
    return along + angle.cosine * (v - along) + angle.sine * cross(axis, v);
  };
  return from_columns(turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}), {});
}

Affine rotation(const Quaternion& q) {
  const Vector axis{q.x, q.y, q.z};
  const double factor = 2 / (dot(axis, axis) + q.w * q.w);
  const auto turned = [&](Vector v) { return v + factor * cross(axis, cross(axis, v) + q.w * v); };
  return from_columns(turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}), {});
}

Affine from_columns(Vector x, Vector y, Vector z, Point origin) {
  return {{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}, as_vector(origin)};
}

std::optional<Affine> inverse(const Affine& m) {
  // The determinant is a cube, so far-off scales are taken out first.
  const double largest = magnitude(m);
  const double scale = largest > 1e-50 && largest < 1e50 ? 1 : power_of_two_near(largest);
  const Vector x = (1 / scale) * m.column(0);
  const Vector y = (1 / scale) * m.column(1);
  const Vector z = (1 / scale) * m.column(2);
  const double divisor = dot(x, cross(y, z)) * scale;
  Affine result{{cross(y, z) / divisor, cross(z, x) / divisor, cross(x, y) / divisor}, {}};
  result.translation = -(result * m.translation);
  // A row that is not finite spoils the translation too.
  return is_finite(result.translation) ? std::optional(result) : std::nullopt;
}

bool is_singular(const Affine& m) {
  const auto volume = [](Vector a, Vector b, Vector c) {
    return std::abs(dot(unit(a), cross(unit(b), unit(c))));
  };
  constexpr double kFlat = 1e-14;
  const bool has_volume = volume(m.rows[0], m.rows[1], m.rows[2]) > kFlat ||
                          volume(m.column(0), m.column(1), m.column(2)) > kFlat;
  return !has_volume || !inverse(m);
}

std::optional<double> uniform_scale(const Affine& m) {
  const Vector a = m.rows[0];
  const Vector b = m.rows[1];
  const Vector c = m.rows[2];
  const double squared = dot(a, a);
  const double skew = magnitude(Vector{dot(a, b), dot(b, c), dot(c, a)}) +
                      std::abs(dot(b, b) - squared) + std::abs(dot(c, c) - squared);
  return skew < 1e-14 * squared ? std::optional(std::sqrt(squared)) : std::nullopt;
}

// Gershgorin's bound on the largest eigenvalue of M times its transpose.
double largest_stretch(const Affine& m) {
  const double scale = magnitude(m);
  double largest_sum = 0;
  for (const Vector& row : m.rows) {
    const Vector products = (m * (row / scale)) / scale;
    largest_sum =
        std::max(largest_sum, std::abs(products.x) + std::abs(products.y) + std::abs(products.z));
  }
  return scale * std::sqrt(largest_sum);
}

std::array<double, 16> entries(const Affine& m) {
  std::array<double, 16> all{};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 3; ++column) {
      all[4 * row + column] = m.rows[row][column] + 0.0;  // Adding zero turns -0 into 0.
    }
    all[4 * row + 3] = m.translation[row] + 0.0;
  }
  all[15] = 1;
  return all;
}

}  // namespace nr
