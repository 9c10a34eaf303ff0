#include "language/statements/settings.h"

#include <map>

#include "base/limits.h"
#include "base/text.h"
#include "language/statements/fields.h"

namespace nr {
namespace {

double positive(Fields& fields, Keyword keyword) {
  const double value = fields.number(keyword, 1);
  if (value <= 0) {
    fields.error(keyword, fields.quoted_word(keyword) + " must be more than 0");
  }
  return value;
}

void read_field(const Statement& field, Fields& fields, Settings& settings) {
  const Keyword keyword = field.keyword();
  switch (keyword) {
    case Keyword::Camera:
      settings.camera = field.name();
      settings.camera_span = field.name_span();
      break;
    case Keyword::Size:
      settings.size = {fields.whole(keyword, 1, 1, limits::kPictureSide, 0),
                       fields.whole(keyword, 1, 1, limits::kPictureSide, 1)};
      break;
    case Keyword::Samples:
      settings.samples = fields.limited(keyword, 1, Limit::Samples);
      break;
    case Keyword::Bounces:
      settings.bounces = fields.limited(keyword, 0, Limit::Bounces);
      break;
    case Keyword::Shadows:
      settings.shadows = fields.is_on(keyword);
      break;
    case Keyword::Encoding:
      settings.encoding =
          equal_ignoring_case(field.name(), "srgb") ? Encoding::Srgb : Encoding::Linear;
      break;
    case Keyword::Fps:
      settings.fps = positive(fields, keyword);
      break;
    default:
      settings.duration = positive(fields, keyword);
  }
}

}  // namespace

Settings read_settings(const Declarations& declarations, Calculator& calculator,
                       Reporter& reporter) {
  Settings settings;
  std::map<Keyword, Span> first_given;
  for (const Statement& block : declarations.settings) {
    const Scope::Mark mark = calculator.scope().enter_declaration(calculator.viewpoint_of(block));
    for (const Statement field : block.body()) {
      Fields fields(block, calculator, reporter);
      if (field.is_damaged() || field.keyword() == Keyword::Skipped) {
        continue;
      }
      if (first_given.emplace(field.keyword(), field.span()).second) {
        read_field(field, fields, settings);
      } else {
        reporter.error(field.span(), quote(field.word()) + " is already set; remove one of the two",
                       {remark_at(first_given[field.keyword()], "it was first set here")});
      }
    }
    calculator.scope().leave(mark);
  }
  return settings;
}

}  // namespace nr
