#include "base/text.h"
#include "language/statements/leaves.h"

namespace nr {
namespace {

/// A number is written as `str` would write it. Returns none after an error.
std::optional<WrittenText> read_characters(Fields& fields) {
  const std::optional<Statement> field = fields.find(Keyword::Characters);
  if (!field) {
    fields.error("this Text has nothing to say; write it as in Text { text \"hello\" }");
    return std::nullopt;
  }
  if (field->operands().empty()) {
    return fields.text(Keyword::Characters);
  }
  // Where a path stands, a bare word names only a string. Here `text i` means the number too.
  std::optional<Computed> constant = fields.calculator().constant(field->operand_span(0));
  const Computed computed =
      constant && constant->value.is_known() ? *std::move(constant) : fields.value_of(*field, 0);
  fields.add_dependencies(computed.dependencies);
  if (computed.value.is_number() || computed.value.string() != nullptr) {
    return WrittenText{text_of(computed.value), field->operand_span(0)};
  }
  if (computed.value.is_known()) {
    fields.calculator().report_kind(computed, field->operand_span(0), quote(field->word()),
                                    "a string in double quotes, or a number");
  }
  return std::nullopt;
}

/// Returns the share of the width that lies left of x = 0.
double read_alignment(const Fields& fields) {
  const std::optional<Statement> field = fields.find("align");
  if (!field || equal_ignoring_case(field->name(), "left")) {
    return 0;
  }
  return equal_ignoring_case(field->name(), "right") ? 1 : 0.5;
}

Font::Line laid_out(const WrittenText& characters, Font& font, Reporter& reporter) {
  if (!is_utf8(characters.text)) {
    reporter.error(characters.span, "this text cannot be read; save the file as UTF-8");
    return {};
  }
  try {
    return font.lay_out(characters.text);
  } catch (const Failure& failure) {
    reporter.error(characters.span, failure.reason());
    return {};
  }
}

}  // namespace

Group read_text(Fields& fields, Assets& assets, SceneBuilder& builder) {
  const Span span = fields.block().span();
  const std::optional<WrittenText> characters = read_characters(fields);
  const std::optional<WrittenText> path = fields.text(Keyword::Font);
  const double height = fields.size("height", 1);
  const double depth = fields.size("depth", 0.1);
  if (!characters || !fields.is_sound()) {
    return {};
  }
  const std::shared_ptr<Font> font =
      path ? assets.font(*path, fields.reporter()) : assets.default_font(span, fields.reporter());
  if (!font) {
    return {};
  }
  fields.calculator().add_steps(std::ssize(characters->text));
  const Font::Line line = laid_out(*characters, *font, fields.reporter());
  return text_group(line, height, depth, read_alignment(fields), builder, span);
}

}  // namespace nr
