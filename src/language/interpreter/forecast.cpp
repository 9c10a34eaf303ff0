#include "language/interpreter/forecast.h"

#include "language/syntax/expression.h"

namespace nr {
namespace {

/// Returns none if an Include may bind any name at all.
std::optional<NameSet> names_bound_in(const Statement& repeat) {
  const Tree& tree = repeat.tree();
  NameSet names;
  for (const Entry* entry = &repeat.entry(); entry != tree.entries.data() + repeat.entry().end;
       ++entry) {
    if (entry->keyword == Keyword::Include) {
      return std::nullopt;
    }
    if (entry->keyword == Keyword::Let || entry->keyword == Keyword::Repeat) {
      names.insert(tree.text_of(tree.names_of(*entry).name));
    }
  }
  return names;
}

bool has_fixed_count(const Statement& repeat, const std::optional<NameSet>& bound) {
  const Tree& tree = repeat.tree();
  const auto program = tree.operations_of(repeat.operands()[0]);
  return std::none_of(program.begin(), program.end(), [&](const Operation& operation) {
    return operation.op == Operator::Name &&
           (!bound || bound->contains(tree.text_of(operation.piece)));
  });
}

bool is_plain_block(Keyword keyword) {
  return keyword == Keyword::Group || keyword == Keyword::Transform || keyword == Keyword::Joint;
}

}  // namespace

Forecast forecast_of(const Statement& repeat, double count, Calculator& calculator,
                     Reporter& reporter) {
  const std::optional<NameSet> bound = names_bound_in(repeat);
  const bool was_muted = reporter.mute(true);
  Locator* const locator = calculator.set_locator(nullptr);
  Forecast forecast{count, 0};
  for (std::vector<std::pair<Statement, double>> waiting{{repeat, count}}; !waiting.empty();) {
    const auto [block, times] = waiting.back();
    waiting.pop_back();
    for (const Statement statement : block.body()) {
      const Keyword keyword = statement.keyword();
      const bool is_loop = keyword == Keyword::Repeat;
      const bool is_node = is_loop || is_plain_block(keyword) || is_shape(keyword) ||
                           is_light(keyword) || keyword == Keyword::Instance;
      forecast.steps += keyword != Keyword::Else && !statement.entry().is_tentative ? times : 0;
      forecast.nodes += is_node ? times : 0;
      if (is_plain_block(keyword)) {
        waiting.emplace_back(statement, times);
      } else if (is_loop && !statement.is_damaged() && has_fixed_count(statement, bound)) {
        const Value over = calculator.value_of(statement, 0).value;
        const double inner =
            over.is_list() ? static_cast<double>(over.items().size()) : over.number();
        if (inner >= 1) {
          forecast.steps += times * inner;
          waiting.emplace_back(statement, times * inner);
        }
      }
    }
  }
  calculator.set_locator(locator);
  reporter.mute(was_muted);
  return forecast;
}

}  // namespace nr
