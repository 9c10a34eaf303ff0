#include "language/statements/fields.h"

#include <fmt/format.h>

#include "base/text.h"

namespace nr {

void Fields::absorb(const Fields& inner) {
  dependencies_ |= inner.dependencies_;
  is_sound_ &= inner.is_sound_;
}

double Fields::noted(const Value& value) {
  dependencies_ |= value.dependencies;
  is_sound_ &= !std::isnan(value.number);
  return value.number;
}

double Fields::operand(const Statement& field, std::size_t index) {
  return noted(calculator_.value_of(field, index));
}

double Fields::time() {
  return noted(calculator_.time());
}

double Fields::number(Keyword keyword, double otherwise) {
  const std::optional<Statement> field = block_.field(keyword);
  const double value = field ? operand(*field, 0) : otherwise;
  return std::isnan(value) ? otherwise : value;
}

double Fields::length(Keyword keyword, double otherwise) {
  const double value = number(keyword, otherwise);
  if (value < 0) {
    error(keyword, fmt::format("{} is {:g}, but cannot be negative", quoted_word(keyword), value));
    return otherwise;
  }
  return value;
}

int Fields::whole(Keyword keyword, int otherwise, int lowest, int highest, std::size_t index) {
  const std::optional<Statement> field = block_.field(keyword);
  const double value = field ? operand(*field, index) : otherwise;
  const std::optional<double> whole = as_whole(value);
  if (whole && *whole >= lowest && *whole <= highest) {
    return static_cast<int>(*whole);
  }
  error(keyword, fmt::format("{} takes a whole number from {} to {}, not {:g}",
                             quoted_word(keyword), lowest, highest, value));
  return otherwise;
}

int Fields::limited(Keyword keyword, int lowest, Limit limit) {
  if (exceeds(number(keyword, lowest), limit)) {
    error(keyword, quoted_word(keyword) + " is past " + limit_text(limit));
    return lowest;
  }
  return whole(keyword, lowest, lowest, int_limit(limit));
}

Vector Fields::vector(Keyword keyword, Vector otherwise) {
  const std::optional<Statement> field = block_.field(keyword);
  if (!field) {
    return otherwise;
  }
  const Vector value{operand(*field, 0), operand(*field, 1), operand(*field, 2)};
  return is_finite(value) ? value : otherwise;
}

Vector Fields::direction(Keyword keyword, Vector otherwise) {
  const Vector value = unit(vector(keyword, otherwise));
  if (!is_finite(value)) {
    error(keyword, quoted_word(keyword) +
                       " is 0 0 0, which points nowhere; write a direction such "
                       "as 0 1 0");
    return otherwise;
  }
  return value;
}

Point Fields::point(Keyword keyword, Point otherwise) {
  return as_point(vector(keyword, as_vector(otherwise)));
}

Color Fields::color(Keyword keyword, Color otherwise) {
  const Vector value = vector(keyword, {otherwise.r, otherwise.g, otherwise.b});
  return {value.x, value.y, value.z};
}

std::optional<bool> Fields::is_on(Keyword keyword) const {
  const std::optional<Statement> field = block_.field(keyword);
  return field ? std::optional(equal_ignoring_case(field->name(), "on")) : std::nullopt;
}

void Fields::error(Keyword keyword, const std::string& message) {
  if (is_sound_) {
    reporter_.error(span_of(keyword), message);
  }
  is_sound_ = false;
}

void Fields::warning(Keyword keyword, const std::string& message) {
  if (is_sound_) {
    reporter_.warning(span_of(keyword), message);
  }
}

std::string Fields::quoted_word(Keyword keyword) const {
  return quote(span_of(keyword).text());
}

std::optional<double> as_whole(double value) {
  const double nearest = std::round(value);
  return std::abs(value - nearest) < 1e-9 ? std::optional(nearest) : std::nullopt;
}

}  // namespace nr
