#include "language/statements/motion/joints.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace nr {
namespace {

constexpr std::size_t kMostJointAxes = 3;

void give_once(Fields& field, std::optional<Statement>& given) {
  if (given) {
    field.error(quote(field.block().word()) +
                " is given twice for one axis; each 'axis' or 'slide' owns the fields after it");
  }
  given = field.block();
}

}  // namespace

void JointReader::add(Fields field) {
  const Keyword keyword = field.block().keyword();
  if (!field.is_sound() || !is_sound_) {
    is_sound_ = false;
  } else if (keyword == Keyword::Axis || keyword == Keyword::Slide) {
    add_axis(field);
  } else if (written_.empty()) {
    field.error(quote(field.block().word()) +
                " belongs to the 'axis' or 'slide' before it, and there is none; write that first, "
                "as in axis 0 0 1  angle 30  limits -90 90");
  } else if (keyword == Keyword::Limits) {
    add_limits(field, written_.back());
  } else {
    add_value(field, written_.back());
  }
  dependencies_ |= field.dependencies();
  is_sound_ &= field.is_sound();
}

void JointReader::add_axis(Fields& field) {
  const Statement& statement = field.block();
  const Vector direction = unit(field.vector_of(statement));
  if (!is_finite(direction)) {
    field.error(quote(statement.word()) +
                " is 0 0 0, which points nowhere; write a direction such as 0 0 1");
  } else if (written_.size() == kMostJointAxes) {
    field.error("a Joint has at most three degrees of freedom; put another Joint inside it");
  }
  written_.emplace_back().axis = {direction, statement.keyword() == Keyword::Slide};
}

void JointReader::add_value(Fields& field, Written& written) {
  if (written.axis.slides != (field.block().keyword() == Keyword::JointOffset)) {
    field.error(written.axis.slides ? "a 'slide' is set with 'offset', not with 'angle'"
                                    : "an 'axis' is set with 'angle', not with 'offset'");
  }
  give_once(field, written.value);
  written.axis.value = field.numbers_of(field.block())[0];
  written.is_timed |= field.depends_on_time();
}

void JointReader::add_limits(Fields& field, Written& written) {
  give_once(field, written.limits);
  const std::array<double, 16> ends = field.numbers_of(field.block());
  written.axis.low = ends[0];
  written.axis.high = ends[1];
  written.is_timed |= field.depends_on_time();
  if (written.axis.low > written.axis.high) {
    field.error("'limits' gives its lower end first");
  }
}

std::vector<JointAxis> JointReader::finish(Fields joint) const {
  if (!is_sound_) {
    return {};
  }
  if (written_.empty()) {
    joint.error("this Joint cannot move; give it an axis, as in axis 0 0 1, or a 'slide'");
  }
  std::vector<JointAxis> axes;
  for (const Written& written : written_) {
    JointAxis& axis = axes.emplace_back(written.axis);
    axis.value = std::clamp(axis.value, axis.low, axis.high);
    if (written.value && !written.is_timed && axis.value != written.axis.value) {
      joint.reporter().warning(
          written.value->span(),
          fmt::format("{} is {:g}, outside its limits of {:g} to {:g}, so it is held at {:g}",
                      quote(written.value->word()), written.axis.value, axis.low, axis.high,
                      axis.value));
    }
  }
  return axes;
}

}  // namespace nr
