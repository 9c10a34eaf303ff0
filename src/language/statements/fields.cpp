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

const Computed& Fields::noted(const Computed& computed) {
  dependencies_ |= computed.dependencies;
  is_sound_ &= computed.value.is_known();
  return computed;
}

std::array<double, 16> Fields::numbers_of(const Statement& field) {
  Numbers numbers = calculator_.numbers_of(field);
  dependencies_ |= numbers.dependencies;
  if (!numbers.is_known) {
    is_sound_ = false;
    numbers.values.fill(NAN);
  }
  return numbers.values;
}

Vector Fields::vector_of(const Statement& field) {
  const std::array<double, 16> numbers = numbers_of(field);
  return {numbers[0], numbers[1], numbers[2]};
}

Computed Fields::value_of(const Statement& field, std::size_t operand) {
  return noted(calculator_.value_of(field, operand));
}

std::optional<WrittenText> Fields::text(Keyword keyword) {
  const std::optional<Statement> field = find(keyword);
  if (!field || field->operands().empty()) {
    return field ? std::optional(WrittenText{std::string(field->name()), field->name_span()})
                 : std::nullopt;
  }
  const Computed computed = noted(calculator_.string_of(*field, 0));
  if (computed.value.string() == nullptr) {
    return std::nullopt;
  }
  return WrittenText{*computed.value.string(), field->operand_span(0)};
}

double Fields::time() {
  return noted(calculator_.time()).value.number();
}

const std::vector<Statement>& Fields::all() const {
  if (all_) {
    return *all_;
  }
  all_.emplace();
  for (Statement::Range rest = block_.body(); !rest.empty();) {
    const Statement field = rest.take_first();
    if (block_.entry().has_tentative) {
      check_is_new(field);
      const Numbers numbers = skip_taken_words(field, rest, calculator_, reporter_);
      dependencies_ |= numbers.dependencies;
      is_sound_ &= numbers.is_known;
    }
    all_->push_back(field);
  }
  return *all_;
}

/// The parser does this check for all but tentative fields.
void Fields::check_is_new(const Statement& field) const {
  const Rule* rule = find_rule(body_of(block_.keyword()), field.word());
  if (rule == nullptr || rule->is_list || is_step(field.keyword())) {
    return;
  }
  if (const auto first = std::ranges::find(*all_, field.keyword(), &Statement::keyword);
      first != all_->end()) {
    reporter_.error(
        field.span(),
        fmt::format("{} is given twice in this {}; remove one", quote(field.word()), block_.word()),
        {remark_at(first->span(), "it was first given here")});
  }
}

std::optional<Statement> Fields::find(FieldName name) const {
  auto keyword = static_cast<Keyword>(name.number);
  if (!name.word.empty()) {
    const Rule* rule = block_.body().empty() ? nullptr : find_field(block_.keyword(), name.word);
    if (rule == nullptr) {
      return std::nullopt;
    }
    keyword = rule->keyword;
  }
  if (!block_.entry().has_tentative || holds_nodes(body_of(block_.keyword()))) {
    return block_.field(keyword);
  }
  const auto found = std::ranges::find(all(), keyword, &Statement::keyword);
  return found != all().end() && !found->is_damaged() ? std::optional(*found) : std::nullopt;
}

bool Fields::numbers(FieldName name, std::span<double> values) {
  const std::optional<Statement> field = find(name);
  if (!field) {
    return false;
  }
  assert(field->entry().arity >= values.size());
  std::copy_n(numbers_of(*field).begin(), values.size(), values.begin());
  return !std::isnan(values.front());
}

bool Fields::is_computed(FieldName name) const {
  const std::optional<Statement> field = find(name);
  return field && std::any_of(field->operands().begin(), field->operands().end(),
                              [](const Operand& operand) { return operand.is_expression(); });
}

int Fields::whole(Keyword keyword, int otherwise, int lowest, int highest, std::size_t index) {
  const std::optional<Statement> field = find(keyword);
  const double value = field ? numbers_of(*field)[index] : otherwise;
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

Numbers skip_taken_words(const Statement& statement, Statement::Range& rest, Calculator& calculator,
                         Reporter& reporter) {
  const auto is_next_tentative = [&] { return !rest.empty() && rest.begin().entry().is_tentative; };
  Numbers numbers{.is_known = !statement.is_damaged()};
  if (statement.is_damaged() && statement.entry().is_tentative) {
    const int arity = statement.entry().arity;
    reporter.error(
        statement.span(),
        fmt::format("{} takes {}, and then the next statement's word or a '}}'",
                    quote(statement.word()), arity > 0 ? counted(arity, "number") : "its value"));
  }
  if (!is_next_tentative()) {
    return numbers;
  }
  std::uint32_t end = std::max(statement.span().offset, statement.name_span().offset) + 1;
  if (statement.entry().arity > 0) {
    numbers = calculator.numbers_of(statement);
    if (numbers.operands_used > 0) {
      end = statement.operand_span(numbers.operands_used - 1).offset + 1;
    }
  }
  while (is_next_tentative() && (!numbers.is_known || rest.begin().span().offset < end)) {
    rest.take_first();
  }
  return numbers;
}

}  // namespace nr
