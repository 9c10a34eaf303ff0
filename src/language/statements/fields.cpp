#include "language/statements/fields.h"

#include <cassert>

#include <fmt/format.h>

#include "base/text.h"

#include "language/syntax/grammar.h"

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

std::optional<Statement> Fields::find(FieldName name) const {
  if (name.word.empty()) {
    return block_.field(static_cast<Keyword>(name.number));
  }
  const Rule* rule = block_.body().empty() ? nullptr : find_field(block_.keyword(), name.word);
  return rule != nullptr ? block_.field(rule->keyword) : std::nullopt;
}

bool Fields::numbers(FieldName name, std::span<double> values) {
  const std::optional<Statement> field = find(name);
  assert(!field || field->operands().size() >= values.size());
  bool is_known = field.has_value();
  for (std::size_t i = 0; field && i < values.size(); ++i) {
    values[i] = operand(*field, i);
    is_known &= !std::isnan(values[i]);
  }
  return is_known;
}

bool Fields::is_computed(FieldName name) const {
  const std::optional<Statement> field = find(name);
  return field && std::any_of(field->operands().begin(), field->operands().end(),
                              [](const Operand& operand) { return operand.is_expression(); });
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

std::optional<bool> Fields::is_on(FieldName name) {
  const std::optional<Statement> field = find(name);
  return field ? std::optional(!equal_ignoring_case(field->name(), "off")) : std::nullopt;
}

void Fields::report(Severity severity, FieldName name, const std::string& message) {
  if (is_sound_) {
    severity == Severity::Error ? reporter_.error(span_of(name), message)
                                : reporter_.warning(span_of(name), message);
  }
  is_sound_ &= severity != Severity::Error;
}

std::optional<double> as_whole(double value) {
  const double nearest = std::round(value);
  return std::abs(value - nearest) < 1e-9 ? std::optional(nearest) : std::nullopt;
}

}  // namespace nr
