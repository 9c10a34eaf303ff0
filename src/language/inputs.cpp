#include "language/inputs.h"

#include "base/limits.h"
#include "language/syntax/lexer.h"

namespace nr {
namespace {

std::optional<Value> next_literal(Lexer& lexer, int depth) {
  const Token token = lexer.next(LexMode::Expression);
  if (token.kind == TokenKind::Quoted) {
    return Value(std::string(token.text));
  }
  if (!token.is("[") || depth == limits::kListDepth) {
    const bool has_sign = token.is("-") || token.is("+");
    const Token digits = has_sign ? lexer.next(LexMode::Expression) : token;
    const bool is_apart = has_sign && digits.start != token.end;
    const std::optional<double> number = is_apart ? std::nullopt : parse_number(digits.text);
    return number ? std::optional(Value(token.is("-") ? -*number : *number)) : std::nullopt;
  }
  std::vector<Value> items;
  for (Token next = lexer.peek(LexMode::Expression); !next.is("]");
       next = lexer.peek(LexMode::Expression)) {
    if (next.is(",")) {
      lexer.take(next);
      continue;
    }
    // A sign that touches the number before it would be arithmetic.
    const bool is_operator = (next.is("-") || next.is("+")) && lexer.touches(next) &&
                             !items.empty() &&
                             lexer.span_of(next).file->text()[next.start - 1] != ',';
    std::optional<Value> item = is_operator ? std::nullopt : next_literal(lexer, depth + 1);
    if (!item) {
      return std::nullopt;
    }
    items.push_back(std::move(*item));
  }
  lexer.next(LexMode::Expression);
  return Value(std::move(items));
}

}  // namespace

std::optional<Value> parse_literal(std::string_view text) {
  const SourceFile file("", std::string(text));
  Diagnostics diagnostics;
  Lexer lexer(file, diagnostics);
  std::optional<Value> value = next_literal(lexer, 0);
  const bool is_whole = trimmed(text.substr(lexer.position())).empty() && !diagnostics.has_errors();
  return is_whole ? value : std::nullopt;
}

}  // namespace nr
