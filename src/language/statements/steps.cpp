#include "language/statements/steps.h"

#include <fmt/format.h>

#include <array>

#include "base/text.h"
#include "language/statements/motion/keys.h"
#include "math/angle.h"

namespace nr {
namespace {

using StepNumbers = std::array<double, 16>;

Affine matrix_of(const StepNumbers& n, bool is_by_columns, Fields& step) {
  const auto at = [&](std::size_t row, std::size_t column) {
    return is_by_columns ? n[4 * column + row] : n[4 * row + column];
  };
  if (at(3, 0) != 0 || at(3, 1) != 0 || at(3, 2) != 0 || at(3, 3) != 1) {
    step.warning(
        Keyword::Matrix,
        is_by_columns
            ? "the last row of this matrix is not 0 0 0 1, and is ignored; "
              "this kind is written column by column, with the translation in numbers 13 to 15"
            : "the last row of this matrix is not 0 0 0 1, and is ignored; Matrix "
              "is written row by row, with the translation in the fourth column");
  }
  const auto row = [&](std::size_t i) { return Vector{at(i, 0), at(i, 1), at(i, 2)}; };
  return {{row(0), row(1), row(2)}, {at(0, 3), at(1, 3), at(2, 3)}};
}

Affine rotation_about(Vector axis, double degrees, Fields& step, const LanguageRules& rules) {
  if (axis == Vector{} && degrees != 0) {
    step.error(Keyword::Rotate,
               "the axis of this rotation is 0 0 0; write the axis first and then "
               "the angle, as in Rotate 0 1 0 90");
  }
  if (axis == Vector{}) {
    return {};
  }
  return rotation(rules.normalises_axis ? unit(axis) : axis, degrees);
}

Affine rotation_by(const StepNumbers& n, Fields& step) {
  const double size = std::hypot(length(Vector{n[0], n[1], n[2]}), n[3]);
  if (size == 0) {
    step.error(Keyword::Quaternion, "a quaternion cannot be zero; no rotation is 0 0 0 1");
  }
  return rotation(Quaternion{n[0] / size, n[1] / size, n[2] / size, n[3] / size});
}

Affine look_at(Fields& step) {
  const Point from = step.point(Keyword::From, {});
  const Vector forward = unit(step.point(Keyword::To, {}) - from);
  if (!is_finite(forward)) {
    if (!step.depends_on_time()) {
      step.error(Keyword::To, "'from' and 'to' are the same point, so there is no way to look");
    }
    return translation(as_vector(from));
  }
  const Vector up = read_up(step, forward);
  return from_columns(cross(forward, up), up, -forward, from);
}

Affine attachment(Fields& step) {
  const Computed path = step.calculator().string_of(step.block(), 0);
  Located located{std::nullopt, path.dependencies};
  if (path.value.string() != nullptr) {
    located = step.calculator().locate(*path.value.string(), step.block().operand_span(0), false);
  }
  step.add_dependencies(path.dependencies | located.dependencies);
  return located.frame_from_node.value_or(Affine{});
}

Affine matrix_of(Fields& step, const LanguageRules& rules) {
  const StepNumbers n =
      step.block().entry().arity > 0 ? step.numbers_of(step.block()) : StepNumbers{};
  const auto angle = [&](double written) {
    return (rules.turns_clockwise ? -1 : 1) *
           (rules.angles_in_radians ? degrees(written) : written);
  };
  switch (step.block().keyword()) {
    case Keyword::Translate:
      return translation({n[0], n[1], n[2]});
    case Keyword::Scale:
      return scaling({n[0], n[1], n[2]});
    case Keyword::UniformScale:
      return scaling({n[0], n[0], n[0]});
    case Keyword::XRotate:
      return rotation({1, 0, 0}, angle(n[0]));
    case Keyword::YRotate:
      return rotation({0, 1, 0}, angle(n[0]));
    case Keyword::ZRotate:
      return rotation({0, 0, 1}, angle(n[0]));
    case Keyword::Rotate:
      return rotation_about({n[0], n[1], n[2]}, angle(n[3]), step, rules);
    case Keyword::Quaternion:
      return rotation_by(n, step);
    case Keyword::Matrix:
    case Keyword::Matrix4f:
      return matrix_of(n, step.block().keyword() == Keyword::Matrix4f || rules.matrix_by_columns,
                       step);
    case Keyword::Keyframes:
      return keyframes_now(step, rules);
    case Keyword::Attach:
      return attachment(step);
    default:
      return look_at(step);
  }
}

bool can_be_singular(Keyword keyword) {
  return keyword == Keyword::Scale || keyword == Keyword::UniformScale ||
         keyword == Keyword::Rotate || keyword == Keyword::Matrix || keyword == Keyword::Matrix4f ||
         keyword == Keyword::Keyframes || keyword == Keyword::Attach;
}

void report_singular(Fields& step) {
  const Keyword keyword = step.block().keyword();
  const bool is_scale = keyword == Keyword::Scale || keyword == Keyword::UniformScale;
  step.error(keyword, fmt::format("this {} is singular: it flattens space, so no ray can be taken "
                                  "into it; {}",
                                  step.block().word(),
                                  is_scale ? "for a thin shape, scale by 0.001 in place of 0"
                                           : "its three axes must not lie in one plane"));
}

}  // namespace

void apply_step(Steps& steps, Fields step, const LanguageRules& rules) {
  const Keyword keyword = step.block().keyword();
  const Affine matrix = step.is_sound() ? matrix_of(step, rules) : Affine{};
  steps.dependencies |= step.dependencies();
  if (step.is_sound() && can_be_singular(keyword) && is_singular(matrix)) {
    if (steps.may_be_singular || step.depends_on_time() || keyword == Keyword::Keyframes ||
        keyword == Keyword::Attach) {
      steps.is_singular = true;
    } else {
      report_singular(step);
    }
  }
  const bool is_matrix = keyword == Keyword::Matrix || keyword == Keyword::Matrix4f;
  const bool acts_last = (rules.steps_act_in_order && keyword != Keyword::Attach) ||
                         (is_matrix && rules.matrix_acts_last);
  const Affine product = acts_last ? matrix * steps.product : steps.product * matrix;
  const bool is_in_range = is_finite(product.translation) &&
                           (steps.is_singular || !can_be_singular(keyword) || inverse(product));
  if (!is_in_range) {
    step.error(keyword, "with this step the transform is too large or too small to compute with");
  }
  if (step.is_sound()) {
    steps.product = product;
  }
}

void apply_steps(Steps& steps, Fields block, const LanguageRules& rules) {
  for (const Statement& step : block.all()) {
    if (is_step(step.keyword())) {
      apply_step(steps, block.inner(step), rules);
    }
  }
}

// Gram-Schmidt on the columns, as glm::decompose does it.
Affine without_shear(const Affine& m) {
  const Vector x = m.column(0);
  const Vector y = across(m.column(1), unit(x));
  const Vector z = across(across(m.column(2), unit(x)), unit(y));
  return from_columns(x, y, z, as_point(m.translation));
}

}  // namespace nr
