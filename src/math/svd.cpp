#include "math/svd.h"

namespace nr {
namespace {

using Axes = std::array<Vector, 3>;

/// Turns columns `i` and `j` until they are at right angles, and `basis` along with them. Returns
/// whether there was anything to do.
bool straighten_pair(Axes& columns, Axes& basis, std::size_t i, std::size_t j) {
  constexpr double kResidue = 1e-13;
  const double first = length(columns[i]);
  const double second = length(columns[j]);
  const double overlap = dot(columns[i], columns[j]);
  if (std::abs(overlap) <= kResidue * first * second) {
    return false;
  }
  const double angle = std::atan(2 * overlap / (first * first - second * second)) / 2;
  for (Axes* axes : {&columns, &basis}) {
    const Vector a = (*axes)[i];
    const Vector b = (*axes)[j];
    (*axes)[i] = std::cos(angle) * a + std::sin(angle) * b;
    (*axes)[j] = std::cos(angle) * b - std::sin(angle) * a;
  }
  return true;
}

}  // namespace

// These are one-sided Jacobi rotations (Hestenes 1958).
Unsheared unsheared(const Affine& matrix) {
  constexpr int kMostSweeps = 30;
  Axes columns{matrix.column(0), matrix.column(1), matrix.column(2)};
  Axes basis = Affine{}.rows;
  bool has_turned = true;
  for (int sweep = 0; has_turned && sweep < kMostSweeps; ++sweep) {
    has_turned = false;
    for (std::size_t i = 0; i < 3; ++i) {
      has_turned |= straighten_pair(columns, basis, i, (i + 1) % 3);
    }
  }
  return {from_columns(columns[0], columns[1], columns[2], as_point(matrix.translation)),
          from_columns(basis[0], basis[1], basis[2], {})};
}

}  // namespace nr
