#include "language/statements/print.h"

#include "base/text.h"

namespace nr {

std::optional<std::string> line_to_print(Fields& print) {
  const auto most = static_cast<std::size_t>(limit_of(Limit::StringBytes));
  std::string line;
  for (std::size_t i = 0; i < print.block().operands().size(); ++i) {
    const Value value = print.value_of(print.block(), i).value;
    if (line.size() <= most) {
      line += (i > 0 ? " " : "") + text_of(value, {.most_bytes = most});
    }
  }
  constexpr std::int64_t kStepsOfALine = 50;
  print.calculator().add_steps(kStepsOfALine + std::ssize(line));
  return print.is_sound() ? std::optional(printable(shortened(line, most))) : std::nullopt;
}

Dependencies check_assertion(Fields assertion) {
  const Statement& statement = assertion.block();
  const Computed test = assertion.calculator().number_of(statement, 0);
  if (test.value.number() != 0) {
    return test.dependencies;
  }
  std::string message = "the assertion " + quote(statement.operand_span(0).text()) + " fails";
  if (statement.operands().size() > 1) {
    constexpr std::size_t kLongest = 1000;
    const Value text = assertion.value_of(statement, 1).value;
    message = printable(shortened(text_of(text, {.most_bytes = kLongest}), kLongest));
  }
  assertion.error(message);
  return test.dependencies | assertion.dependencies();
}

}  // namespace nr
