#include "language/statements/settings.h"

#include <fmt/format.h>

#include "base/text.h"
#include "language/statements/fields.h"

namespace nr {
namespace {

/// Evaluates the field into the words that its flag would take, so that both share one reader.
void read_setting(const Setting& setting, const Statement& field, Fields fields,
                  Settings& settings) {
  Words words;
  if (setting.form != Setting::Form::Numbers) {
    words.emplace_back(field.name());
  }
  const std::array<double, 16> numbers = fields.numbers_of(field);
  for (std::size_t i = 0; i < field.entry().arity; ++i) {
    words.push_back(fmt::format("{}", numbers[i]));
  }
  try {
    setting.read({quote(field.word()), words}, settings);
  } catch (const Failure& failure) {
    if (fields.is_sound()) {
      fields.reporter().error(field.span(), failure.reason());
    }
  }
}

}  // namespace

Settings read_settings(const Declarations& declarations, Calculator& calculator,
                       Reporter& reporter) {
  Settings settings;
  for (const Statement& block : declarations.settings) {
    const Scope::Mark mark = calculator.scope().enter_declaration(calculator.viewpoint_of(block));
    const Fields fields(block, calculator, reporter);
    for (const Statement& field : fields.all()) {
      const Setting* setting = find_setting(field.word());
      if (field.is_damaged() || field.keyword() != Keyword::Setting || setting == nullptr) {
        continue;  // The parser has reported it.
      }
      const Span place = setting->form == Setting::Form::Word ? field.name_span() : field.span();
      if (const auto [first, is_new] = settings.places.emplace(setting->name, place); is_new) {
        read_setting(*setting, field, {block, calculator, reporter}, settings);
      } else {
        reporter.error(field.span(), quote(field.word()) + " is already set; remove one of the two",
                       {remark_at(first->second, "it was first set here")});
      }
    }
    calculator.scope().leave(mark);
  }
  return settings;
}

}  // namespace nr
