#include "language/expressions/calculator.h"

#include <fmt/format.h>

#include "base/suggest.h"
#include "base/text.h"
#include "language/syntax/grammar.h"
#include "language/syntax/syntax_error.h"

namespace nr {
namespace {

bool starts_tentative_statement(const Statement& statement, std::size_t operand) {
  for (const Statement follower : statement.tentative_followers()) {
    if (follower.span().offset == statement.operand_span(operand).offset) {
      return true;
    }
  }
  return false;
}

}  // namespace

Calculator::Calculator(const Declarations& declarations, const Inputs& inputs, Reporter& reporter)
    : declarations_(declarations),
      inputs_(inputs),
      reporter_(reporter),
      parameters_(declarations.parameters.all().size()),
      tracks_(declarations.tracks.all().size()) {}

Computed Calculator::value_of(const Statement& statement, std::size_t operand) {
  if (statement.is_damaged()) {
    return {};
  }
  const Tree& tree = statement.tree();
  const Operand& written = statement.operands()[operand];
  return written.is_expression() ? run(tree, written)
                                 : Computed{written.literal, 0, tree.span_of(written.place)};
}

Computed Calculator::number_of(const Statement& statement, std::size_t operand) {
  Computed computed = value_of(statement, operand);
  if (computed.value.is_known() && !computed.value.is_number()) {
    report_kind(computed, statement.operand_span(operand), quote(statement.word()), "a number");
    computed.value = {};
  }
  return computed;
}

Computed Calculator::string_of(const Statement& statement, std::size_t operand) {
  Computed computed = value_of(statement, operand);
  if (computed.value.is_known() && computed.value.string() == nullptr) {
    report_kind(computed, statement.operand_span(operand), quote(statement.word()),
                "a string in double quotes");
    computed.value = {};
  }
  return computed;
}

Numbers Calculator::numbers_of(const Statement& statement) {
  const std::span<const Operand> operands = statement.operands();
  const std::size_t arity = statement.entry().arity;
  Numbers numbers{.is_known = !statement.is_damaged()};
  std::size_t found = 0;
  std::size_t& used = numbers.operands_used;
  for (; used < operands.size() && !operands[used].is_expression(); ++used) {
    numbers.values[found++] = operands[used].literal;
  }
  if (found == arity || !numbers.is_known) {
    return numbers;
  }
  Suspect suspect;
  for (; used < operands.size() && found < arity; ++used) {
    if (ends_numbers(statement, used, numbers.is_known)) {
      break;
    }
    Computed computed = add_numbers(statement, numbers, found);
    if (computed.value.is_list() || used == 0) {
      suspect = {std::move(computed), statement.operand_span(used)};
    } else if (suspect && !suspect->first.value.is_list()) {
      suspect.reset();
    }
  }
  numbers.is_known = numbers.is_known && check_count(statement, found, used, suspect);
  return numbers;
}

bool Calculator::ends_numbers(const Statement& statement, std::size_t operand, bool is_known) {
  const std::string_view word = statement.operand_span(operand).text();
  const bool is_tentative = starts_tentative_statement(statement, operand);
  const bool may_be_field = is_tentative || statement.operands().size() < statement.entry().arity;
  return (is_tentative && !is_known) || (may_be_field && is_keyword(word) && !has_meaning(word));
}

Computed Calculator::add_numbers(const Statement& statement, Numbers& numbers, std::size_t& found) {
  const std::size_t arity = statement.entry().arity;
  const Span span = statement.operand_span(numbers.operands_used);
  if (statement.operands().size() == 1 && arity == 3 && is_identifier(span.text()) &&
      !has_meaning(span.text())) {
    const bool is_color = lower_case(statement.word()).ends_with("color");
    const Tree& tree = statement.tree();
    reporter_.error(span, unknown_name_message(
                              tree, tree.operations_of(statement.operands()[0]).front(), "[1 0 0]",
                              is_color ? ", or write its red, green and blue, as in 1 0.5 0" : ""));
  }
  Computed computed = value_of(statement, numbers.operands_used);
  numbers.dependencies |= computed.dependencies;
  if (computed.value.is_number()) {
    numbers.values[found++] = computed.value.number();
  } else if (std::vector<double> flat; flatten(computed.value, flat) == nullptr) {
    std::copy_n(flat.begin(), std::min(flat.size(), arity - found), &numbers.values[found]);
    found += flat.size();
    add_steps(static_cast<std::int64_t>(computed.value.size()) / kItemsReadInAStep);
  } else {
    if (computed.value.is_known() &&
        (numbers.is_known || computed.value.as<Declared>() == nullptr)) {
      report_kind(computed, span, quote(statement.word()),
                  counted(static_cast<double>(arity), "number") +
                      (computed.value.string() != nullptr && arity == 3
                           ? fmt::format("; for where a node is, write (at({}))", span.text())
                           : ""));
    }
    numbers.is_known = false;
    ++found;
  }
  return computed;
}

bool Calculator::check_count(const Statement& statement, std::size_t found, std::size_t used,
                             const Suspect& suspect) {
  const std::size_t arity = statement.entry().arity;
  if (found == arity) {
    const bool has_surplus =
        used < statement.operands().size() && !starts_tentative_statement(statement, used);
    if (has_surplus) {
      report_surplus(statement, used);
    }
    return !has_surplus;
  }
  const std::string message = too_few_numbers_message(statement, static_cast<int>(arity), found);
  if (!suspect) {
    reporter_.error(statement.span(), message);
    return false;
  }
  report_kind(suspect->first, suspect->second, quote(statement.word()),
              counted(static_cast<double>(arity), "number") +
                  (used > 1 ? fmt::format(", and has {} in all", found) : "") +
                  message.substr(std::min(message.find(';'), message.size())));
  return false;
}

void Calculator::report_surplus(const Statement& statement, std::size_t operand) {
  const Span span = statement.operand_span(operand);
  reporter_.error(
      span,
      fmt::format(
          "{} has its {} once {} is counted, so {} is one too many{}", quote(statement.word()),
          counted(statement.entry().arity, "number"),
          quote(statement.operand_span(operand - 1).text()), quote(span.text()),
          has_meaning(span.text()) ? "" : suggestion(span.text(), words_beside(statement.word()))));
}

void Calculator::report_kind(const Computed& found, const Span& span, std::string_view who,
                             std::string_view wanted, std::vector<Remark> notes) {
  const Span& origin = found.origin;
  const bool is_from_elsewhere =
      origin.file != nullptr && (origin.file != span.file || origin.offset < span.offset ||
                                 origin.offset >= span.offset + span.length);
  reporter_.error(
      span,
      fmt::format(
          "{} is {} here, but {} needs {}{}", quote(span.text()), kind_of(found.value), who, wanted,
          is_from_elsewhere ? fmt::format("; it was given at {}:{}",
                                          origin.file->path().filename().string(), origin.line())
                            : ""),
      std::move(notes));
}

Located Calculator::locate(const std::string& path, const Span& span, bool needs_only_origin) {
  if (locator_ != nullptr) {
    const Located located = locator_->locate(path, span, needs_only_origin);
    latest_reference_ = is_pending(located.dependencies) ? located.reference : latest_reference_;
    return located;
  }
  if (is_binding_top_level_ && declarations_started_ == 0) {
    return {std::nullopt, kPending};
  }
  reporter_.error(
      span,
      "a Param, a Track, Settings, a default and a top-level material stand in no "
      "frame, so they cannot ask where a node is; use a Let, or a material with no name");
  return {};
}

void Calculator::place(const Statement& declaration, Viewpoint viewpoint) {
  viewpoints_.emplace(&declaration.entry(), viewpoint);
}

Viewpoint Calculator::viewpoint_of(const Statement& declaration) const {
  const auto found = viewpoints_.find(&declaration.entry());
  return found != viewpoints_.end() ? found->second : scope_.end_of_top(0);
}

}  // namespace nr
