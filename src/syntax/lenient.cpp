#include "syntax/lenient.h"

#include <fmt/core.h>

#include "base/suggest.h"
#include "base/text.h"
#include "syntax/braces.h"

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

bool skip_values_and_body(Lexer& lexer, Context context, const SourceFile& file) {
  bool follows_number = false;
  for (Token token = lexer.peek(); token.kind != TokenKind::End; token = lexer.peek()) {
    if (token.is("{")) {
      skip_body(lexer);
      return true;
    }
    const bool is_name = token.is_word() && is_identifier(token.text);
    const bool starts_statement =
        (token.is_word() && find_rule(context, token.text) != nullptr) ||
        (is_name && (follows_number || indent_if_first(file.text(), token)));
    if (token.is("}") || starts_statement) {
      break;
    }
    follows_number = parse_number(token.text).has_value();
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
  const bool is_material = has_body && context == Context::Materials;
  return fmt::format("skipping the unknown {} {}{}{}", has_body ? "block" : "word",
                     quote(token.text), place,
                     is_material ? "; a plain grey material keeps its index"
                                 : suggestion(token.text, spellings_of(context), ""));
}

}  // namespace nr
