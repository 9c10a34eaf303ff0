#include "language/syntax/lenient.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/suggest.h"
#include "base/text.h"
#include "language/syntax/braces.h"

namespace nr {
namespace {

void skip_body(Lexer& lexer) {
  int depth = 0;
  do {
    const Token token = lexer.next();
    depth += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
  } while (depth > 0 && lexer.peek().kind != TokenKind::End);
}

}  // namespace

bool is_used_otherwise(const Rule& rule, Lexer lexer) {
  if (rule.keyword == Keyword::ObjectComponent || rule.keyword == Keyword::LightComponent) {
    const bool has_type = lexer.next().is("{") && equal_ignoring_case(lexer.next().text, "type");
    return has_type && is_used_otherwise(*find_rule(rule.body, "type"), lexer);
  }
  if (rule.keyword == Keyword::AreaLight) {
    return holds_a_block(lexer);
  }
  if (rule.form == Form::Choice) {
    const std::vector<std::string_view> choices = words_of(rule.choices);
    return std::find(choices.begin(), choices.end(), lower_case(lexer.next().text)) ==
           choices.end();
  }
  if (rule.form == Form::Points) {
    return parse_number(lexer.next().text).has_value();
  }
  if (rule.form == Form::Numbers && rule.spelling == "size" && rule.arity == 2) {
    const bool starts_plainly = parse_number(lexer.next().text).has_value();
    const Token second = lexer.next();
    return starts_plainly && (second.is("}") || is_keyword(second.text));
  }
  for (int i = 0; !rule.is_advised && rule.form == Form::Numbers && i < rule.arity; ++i) {
    if (!parse_number(lexer.next().text)) {
      return true;
    }
  }
  return false;
}

bool holds_a_block(Lexer lexer) {
  int opened = 0;
  for (Token token = lexer.next(); opened < 2 && token.kind != TokenKind::End && !token.is("}");
       token = lexer.next()) {
    opened += static_cast<int>(token.is("{"));
  }
  return opened == 2;
}

bool sounds_like_light(std::string_view word) {
  const std::string lower = lower_case(word);
  return lower.find("light") != std::string::npos || lower.find("lamp") != std::string::npos ||
         lower == "sun";
}

bool skip_values_and_body(Lexer& lexer, Context context, const SourceFile& file) {
  bool follows_value = false;
  for (Token token = lexer.peek(); token.kind != TokenKind::End; token = lexer.peek()) {
    if (token.is("{")) {
      skip_body(lexer);
      return true;
    }
    const bool is_name = token.is_word() && is_identifier(token.text);
    const Rule* rule = token.is_word() ? find_rule(context, token.text) : nullptr;
    const bool starts_statement =
        (rule != nullptr && rule->is_advised) ||
        (is_name && (follows_value || indent_if_first(file.text(), token)));
    if (token.is("}") || starts_statement) {
      break;
    }
    follows_value = true;
    lexer.take(token);
  }
  return false;
}

std::string skipped_message(const Token& token, Context context, std::string_view block,
                            bool has_body) {
  const std::string place = block.empty() ? "" : fmt::format(" in {}", block);
  if (parse_number(token.text)) {
    return fmt::format("skipping what is left over{}, from {} on", place, quote(token.text));
  }
  const bool is_material =
      context == Context::Materials && stands_for_material(token.text, has_body);
  return fmt::format("skipping the unknown {} {}{}{}", has_body ? "block" : "word",
                     quote(token.text), place,
                     is_material ? "; a plain grey material keeps its index"
                                 : suggestion(token.text, spellings_of(context), ""));
}

}  // namespace nr
