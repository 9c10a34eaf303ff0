#include "language/expressions/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"

namespace nr {
namespace {

class Matcher {
 public:
  Matcher(const Statement& definition, Reporter& reporter)
      : definition_(definition), reporter_(reporter), body_(definition.body()) {
    while (!body_.empty() && body_.begin().keyword() == Keyword::Parameter) {
      parameters_.push_back(body_.take_first());
      names_.push_back(parameters_.back().name());
    }
    given_.resize(parameters_.size());
  }

  template <class ValueOf>
  void take_arguments(const Statement& instance, ValueOf value_of) {
    std::size_t next = 0;
    for (const Statement argument : instance.body()) {
      const auto named = std::find(names_.begin(), names_.end(), argument.name());
      next = argument.name().empty() ? next : static_cast<std::size_t>(named - names_.begin());
      if (next == names_.size()) {
        return report(argument.operand_span(0), no_place_message(argument));
      }
      if (given_[next]) {
        return report(argument.span(), quote(names_[next]) + " is given twice; remove one");
      }
      given_[next++] = value_of(argument);
    }
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (!given_[i] && parameters_[i].operands().empty()) {
        return report(instance.name_span(),
                      fmt::format("{} needs a value for {}; write Instance {}",
                                  quote(definition_.name()), quote(names_[i]), signature()));
      }
    }
  }

  Call bind(Calculator& calculator) {
    Call call{
        calculator.scope().enter_declaration(calculator.viewpoint_of(definition_)), body_, {}};
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      const Value value = given_[i] ? *given_[i] : default_of(parameters_[i], calculator);

      calculator.scope().bind(names_[i],
                              {{value.number, is_timed(value.dependencies) ? kPassedFromTime : 0}});
      call.values.push_back(value.number);
      call.dependencies |= value.dependencies;
      call.is_sound &= !std::isnan(value.number);
    }
    call.is_sound &= is_sound_;
    return call;
  }

 private:
  Value default_of(const Statement& parameter, Calculator& calculator) const {
    return is_sound_ ? calculator.value_of(parameter, 0) : Value{};
  }

  std::string signature() const {
    return fmt::format("{}({})", definition_.name(), fmt::join(names_, ", "));
  }

  std::string no_place_message(const Statement& argument) const {
    if (names_.empty()) {
      return quote(definition_.name()) +
             " takes no arguments; remove them, or add parameters to "
             "its Define";
    }
    if (argument.name().empty()) {
      return fmt::format("{} takes {}, so this one is too many", signature(),
                         counted(static_cast<double>(names_.size()), "argument"));
    }
    return fmt::format("{} has no parameter named {}{}", signature(), quote(argument.name()),
                       suggestion(argument.name(), names_));
  }

  void report(const Span& span, const std::string& message) {
    reporter_.error(span, message, {remark_at(definition_.name_span(), "it is defined here")});
    is_sound_ = false;
  }

  const Statement& definition_;
  Reporter& reporter_;
  Statement::Range body_;
  std::vector<Statement> parameters_;
  std::vector<std::string_view> names_;
  std::vector<std::optional<Value>> given_;
  bool is_sound_ = true;
};

}  // namespace

Call enter_call(const Statement& instance, const Statement& definition, Calculator& calculator,
                Reporter& reporter) {
  Matcher matcher(definition, reporter);
  matcher.take_arguments(
      instance, [&](const Statement& argument) { return calculator.value_of(argument, 0); });
  return matcher.bind(calculator);
}

void check_arguments(const Statement& instance, const Statement& definition, Reporter& reporter) {
  Matcher(definition, reporter).take_arguments(instance, [](const Statement&) { return Value{}; });
}

std::string call_text(std::string_view name, const std::vector<double>& values) {
  return values.empty() ? std::string(name)
                        : fmt::format("{}({:g})", name, fmt::join(values, ", "));
}

}  // namespace nr
