#include "scene/fields.h"

#include <fmt/format.h>

#include <array>

namespace nr {

double FieldReader::number(FieldName name, double otherwise) {
  double value = 0;
  return numbers(name, {&value, 1}) ? value : otherwise;
}

double FieldReader::length(FieldName name, double otherwise) {
  const double value = number(name, otherwise);
  if (value < 0) {
    error(name, fmt::format("{} is {:g}, but cannot be negative", quoted_word(name), value));
    return otherwise;
  }
  return value;
}

// A size of zero is fine where it is computed, as when something grows from nothing.
double FieldReader::size(FieldName name, double otherwise) {
  const double value = length(name, otherwise);
  if (value == 0 && !is_computed(name)) {
    warning(name, quoted_word(name) + " is 0, so this shape cannot be seen");
  }
  return value;
}

Vector FieldReader::vector(FieldName name, Vector otherwise) {
  std::array<double, 3> values{};
  return numbers(name, values) ? Vector{values[0], values[1], values[2]} : otherwise;
}

Vector FieldReader::direction(FieldName name, Vector otherwise) {
  const Vector value = unit(vector(name, otherwise));
  if (!is_finite(value)) {
    error(name,
          quoted_word(name) + " is 0 0 0, which points nowhere; write a direction such as 0 1 0");
    return otherwise;
  }
  return value;
}

Point FieldReader::point(FieldName name, Point otherwise) {
  return as_point(vector(name, as_vector(otherwise)));
}

Color FieldReader::color(FieldName name, Color otherwise) {
  const Vector value = vector(name, {otherwise.r, otherwise.g, otherwise.b});
  return {value.x, value.y, value.z};
}

std::string short_number(double value) {
  return fmt::format("{:g}", value);
}

Vector read_aim(FieldReader& fields, std::string_view kind, Point origin, Vector otherwise) {
  if (!fields.has("lookAt")) {
    return fields.direction("direction", otherwise);
  }
  if (fields.has("direction")) {
    fields.error("lookAt", "'lookAt' and 'direction' both say where this points; remove one");
  }
  const Vector aim = unit(fields.point("lookAt", {}) - origin);
  if (!is_finite(aim)) {
    fields.error("lookAt",
                 fmt::format("this {} stands on the point that it looks at; move it away", kind));
    return otherwise;
  }
  return aim;
}

Vector read_up(FieldReader& fields, Vector forward) {
  constexpr double kParallel = 1e-9;
  const Vector up = across(fields.direction("up", {0, 1, 0}), forward);
  if (length(up) > kParallel) {
    return unit(up);
  }
  // Looking straight down, the picture's top is the far side of the floor.
  const bool is_upright = std::abs(forward.y) > 0.9;
  const Vector other = is_upright ? Vector{0, 0, forward.y < 0 ? -1.0 : 1.0} : Vector{0, 1, 0};
  if (fields.has("up")) {
    fields.error("up", fmt::format("'up' is parallel to the view, so it cannot say which way "
                                   "is up; try 'up {} {} {}'",
                                   other.x, other.y, other.z));
  }
  return unit(across(other, forward));
}

}  // namespace nr
