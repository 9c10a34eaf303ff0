#include "language/expressions/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"

namespace nr {
namespace {

Statement::Range parameters_of(const Statement& declaration) {
  return {declaration.body().begin(), declaration.statements().begin()};
}

std::vector<std::string_view> parameter_names(const Statement& declaration) {
  std::vector<std::string_view> names;
  for (const Statement parameter : parameters_of(declaration)) {
    names.push_back(parameter.name());
  }
  return names;
}

std::string signature_of(const Statement& declaration) {
  return fmt::format("{}({})", declaration.name(), fmt::join(parameter_names(declaration), ", "));
}

std::string no_place_message(const Statement& declaration, const Argument& argument) {
  const std::vector<std::string_view> names = parameter_names(declaration);
  if (names.empty()) {
    return fmt::format("{} takes no arguments; remove them, or add parameters to its {}",
                       quote(declaration.name()),
                       declaration.keyword() == Keyword::Define ? "Define" : "Function");
  }
  if (argument.name.length == 0) {
    return fmt::format("{} takes {}, so this one is too many", signature_of(declaration),
                       counted(static_cast<double>(names.size()), "argument"));
  }
  return fmt::format("{} has no parameter named {}{}", signature_of(declaration),
                     quote(argument.name.text()), suggestion(argument.name.text(), names));
}

}  // namespace

std::vector<Argument> arguments_of(const Statement& instance) {
  std::vector<Argument> arguments;
  for (const Statement argument : parameters_of(instance)) {
    arguments.push_back({argument.name_span(), argument.operand_span(0)});
  }
  return arguments;
}

std::optional<std::vector<const Argument*>> match_arguments(const Statement& declaration,
                                                            const Span& call,
                                                            std::span<const Argument> arguments,
                                                            Reporter& reporter) {
  const auto refuse = [&](const Span& span, const std::string& message) {
    reporter.error(span, message, {remark_at(declaration.name_span(), "it is defined here")});
    return std::nullopt;
  };
  const std::vector<std::string_view> names = parameter_names(declaration);
  std::vector<const Argument*> given(names.size());
  std::size_t next = 0;
  for (const Argument& argument : arguments) {
    if (argument.name.length > 0) {
      next =
          static_cast<std::size_t>(std::ranges::find(names, argument.name.text()) - names.begin());
    }
    if (next == names.size()) {
      return refuse(argument.span, no_place_message(declaration, argument));
    }
    if (given[next] != nullptr) {
      return refuse(argument.name.length > 0 ? argument.name : argument.span,
                    quote(names[next]) + " is given twice; remove one");
    }
    given[next++] = &argument;
  }
  auto argument = given.begin();
  for (const Statement parameter : parameters_of(declaration)) {
    if (*argument++ == nullptr && parameter.operands().empty()) {
      return refuse(call, fmt::format("{} needs a value for {}; write {}{}",
                                      quote(declaration.name()), quote(parameter.name()),
                                      declaration.keyword() == Keyword::Define ? "Instance " : "",
                                      signature_of(declaration)));
    }
  }
  return given;
}

Call enter_call(const Statement& declaration, const Span& call, std::span<const Argument> arguments,
                Calculator& calculator, Reporter& reporter) {
  const auto given = match_arguments(declaration, call, arguments, reporter);
  Call entered{calculator.scope().enter_declaration(calculator.viewpoint_of(declaration)),
               {},
               0,
               given.has_value()};
  if (!given) {
    return entered;
  }
  entered.values.reserve(given->size());
  auto argument = given->begin();
  for (const Statement parameter : parameters_of(declaration)) {
    Computed computed =
        *argument != nullptr ? (*argument)->computed : calculator.value_of(parameter, 0);
    ++argument;
    entered.values.push_back(computed.value);
    entered.dependencies |= computed.dependencies;
    entered.is_sound &= computed.value.is_known();
    calculator.scope().bind(parameter.name(), {as_passed(std::move(computed))});
  }
  return entered;
}

std::string call_text(std::string_view name, std::span<const Value> values) {
  std::vector<std::string> texts;
  for (const Value& value : values) {
    if (value.as<NodePtr>() == nullptr) {
      texts.push_back(shortened(text_of(value, {6, 100}), 40));
    }
  }
  return texts.empty() ? std::string(name) : fmt::format("{}({})", name, fmt::join(texts, ", "));
}

}  // namespace nr
