#include "courses/export/geometry/factors.h"

#include "math/angle.h"
#include "math/svd.h"

namespace nr {
namespace {

using Axes = std::array<Vector, 3>;

/// A share of a length that is only rounding.
constexpr double kResidue = 1e-13;

Affine matrix_of(const Axes& columns) {
  return from_columns(columns[0], columns[1], columns[2], {});
}

/// A right-handed frame along columns that are at right angles. Any of them may be zero.
Axes frame_along(const Axes& columns) {
  std::array<std::size_t, 3> order{0, 1, 2};
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return length(columns[a]) > length(columns[b]);
  });
  const Vector longest = unit(columns[order[0]]);
  if (!is_finite(longest)) {
    return Affine{}.rows;
  }
  const Vector middle = unit(across(columns[order[1]], longest));
  Axes frame;
  frame[order[0]] = longest;
  frame[order[1]] = is_finite(middle) ? middle : tangents_of(longest).first;
  frame[order[2]] = cross(frame[(order[2] + 1) % 3], frame[(order[2] + 2) % 3]);
  return frame;
}

double tidy_degrees(double angle) {
  return std::abs(angle) < 10 * kResidue ? 0 : degrees(angle);
}

// Each angle is found after the one before it is undone, which stays exact at gimbal lock.
Vector turn_of(const Affine& turn) {
  const Vector x_axis = turn.column(0);
  const bool is_locked = std::hypot(x_axis.x, x_axis.y) < kResidue;
  const double z = is_locked ? 0 : tidy_degrees(std::atan(x_axis.y / x_axis.x));
  const Affine rest = rotation({0, 0, 1}, -z) * turn;
  return {tidy_degrees(std::atan2(-rest.rows[1].z, rest.rows[1].y)),
          tidy_degrees(std::atan2(-rest.rows[2].x, rest.rows[0].x)), z};
}

}  // namespace

Factors factors_of(const Affine& matrix) {
  const auto [straight, turn] = unsheared(matrix);
  const Axes basis{turn.column(0), turn.column(1), turn.column(2)};
  const Axes columns{straight.column(0), straight.column(1), straight.column(2)};
  const Axes frame = frame_along(columns);
  const auto scale = [&](std::size_t axis) {
    const double factor = dot(columns[axis], frame[axis]);
    return std::abs(factor - 1) < kResidue ? 1 : factor;
  };
  // Columns that are taken as rows make the inverse rotation.
  return {matrix.translation,
          turn_of(matrix_of(frame)),
          {scale(0), scale(1), scale(2)},
          turn_of(Affine{basis, {}})};
}

}  // namespace nr
