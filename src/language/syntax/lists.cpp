// The expression parser's lists, with the Repeat and the If that may stand in them.

#include <fmt/format.h>

#include <utility>

#include "language/syntax/expression.h"

namespace nr {
namespace {

int nesting_change(const Token& token) {
  const auto is_any = [&](std::string_view symbols) {
    return token.kind == TokenKind::Symbol && symbols.find(token.text) != std::string_view::npos;
  };
  return static_cast<int>(is_any("([{")) - static_cast<int>(is_any(")]}"));
}

bool has_comma_ahead(Lexer lexer) {
  for (int depth = 0; depth >= 0;) {
    const Token token = lexer.next(LexMode::Expression);
    if (token.kind == TokenKind::End || (depth == 0 && token.is(","))) {
      return token.kind != TokenKind::End;
    }
    depth += nesting_change(token);
  }
  return false;
}

}  // namespace

void ExpressionParser::list(const Token& open) {
  const bool is_outermost = open_lists_++ == 0;
  emit(Operator::BeginList, open.piece);
  try {
    items(open, "]");
  } catch (const SyntaxError&) {
    if (is_outermost) {
      skip_list(open);
    }
    throw;
  }
  emit(Operator::EndList, {open.start, lexer_.position() - open.start});
  --open_lists_;
}

/// Its braces and its keywords must not be read as those of statements.
void ExpressionParser::skip_list(const Token& open) {
  Lexer ahead = lexer_;
  ahead.rewind(open.end);
  for (int depth = 0;;) {
    const Token token = ahead.next(LexMode::Expression);
    depth += token.is("(") || token.is(")") ? 0 : nesting_change(token);
    if (depth < 0 || token.kind == TokenKind::End) {
      return token.is("]") ? lexer_.take(token) : void();
    }
  }
}

void ExpressionParser::items(const Token& open, std::string_view close) {
  enter();
  Items own;
  Items* const outer = std::exchange(items_, &own);
  std::optional<Span> tight_comma;
  bool has_gap = false;  // Only a space stands between some two items.
  bool follows_item = false;
  for (Token token = peek(); !token.is(close); token = peek()) {
    has_gap |= std::exchange(follows_item, false) && !token.is(",");
    if (token.is(",")) {
      const std::string_view around = tree_.file->text().substr(token.start - 1, 3);
      if (!tight_comma && is_digit(around.front()) && is_digit(around.back())) {
        tight_comma = lexer_.span_of(token);
      }
      own.has_commas = true;
      lexer_.take(token);
    } else if (token.kind == TokenKind::End || token.is("{") || nesting_change(token) < 0) {
      throw SyntaxError{lexer_.span_of(open),
                        fmt::format("this '{}' is never closed; expected '{}' before {}", open.text,
                                    close, describe(token))};
    } else if (token.is(":")) {
      throw SyntaxError{lexer_.span_of(token),
                        "a list has no ':'; for the numbers from 2 up to 5, write range(2, 6)"};
    } else if (is_list_keyword(token, "for")) {
      throw SyntaxError{lexer_.span_of(token),
                        "a loop in a list is a Repeat, as in [ Repeat i 6 { (i * i) } ]"};
    } else if (is_list_keyword(token, "Repeat")) {
      list_repeat(next());
    } else if (is_list_keyword(token, "If")) {
      list_if(next());
    } else {
      conditional();
      follows_item = true;
    }
  }
  if (tight_comma && has_gap) {
    throw SyntaxError{
        *tight_comma,
        "this looks like a decimal comma; write a point, as in 0.5, or a comma between "
        "all the items"};
  }
  next();
  items_ = outer;
  --depth_;
}

bool ExpressionParser::is_list_keyword(const Token& token, std::string_view keyword) const {
  return token.is_word() && equal_ignoring_case(token.text, keyword) &&
         !constants_.contains(token.text);
}

/// With no commas, [a -b (c)] has three items, while [a - b] and [f(c)] have one.
bool ExpressionParser::starts_item(const Token& token) {
  const bool is_sign = (token.is("-") || token.is("+")) && !lexer_.is_blank_at(token.end);
  if (items_ == nullptr || lexer_.touches(token) || !(is_sign || token.is("("))) {
    return false;
  }
  if (!items_->has_commas) {
    items_->has_commas = has_comma_ahead(lexer_);
  }
  return !*items_->has_commas;
}

void ExpressionParser::braced_items(const Token& owner) {
  const Token open = peek();
  if (!open.is("{")) {
    throw SyntaxError{lexer_.span_of(open),
                      fmt::format("expected '{{', but found {}; the items of this {} go between "
                                  "braces, as in [ Repeat i 6 {{ (i * i) }} ]",
                                  describe(open), owner.text)};
  }
  lexer_.take(open);
  items(open, "}");
}

void ExpressionParser::list_repeat(const Token& word) {
  const Token name = next();
  if (!name.is_word() || !is_identifier(name.text)) {
    throw SyntaxError{lexer_.span_of(word),
                      "'Repeat' needs a name and a count, as in [ Repeat i 6 { (i * i) } ]"};
  }
  Lexer ahead = lexer_;
  const Token in = ahead.next(LexMode::Expression);
  const bool is_over_list =
      in.is_word() && equal_ignoring_case(in.text, "in") && !ahead.peek().is("{");
  if (is_over_list) {
    lexer_.take(in);
  }
  inner_expression();
  const std::size_t loop =
      begin_skip(is_over_list ? Operator::LoopOverList : Operator::LoopOverCount, name);
  braced_items(word);
  emit(Operator::EndLoop, word.piece);
  end_skip(loop);
}

void ExpressionParser::list_if(const Token& word) {
  enter();
  inner_expression();
  const std::size_t to_otherwise = begin_skip(Operator::SkipIfZero, word);
  braced_items(word);
  if (is_list_keyword(peek(), "Else")) {
    const Token otherwise = next();
    const std::size_t to_end = begin_skip(Operator::Skip, otherwise);
    end_skip(to_otherwise);
    is_list_keyword(peek(), "If") ? list_if(next()) : braced_items(otherwise);
    end_skip(to_end);
  } else {
    end_skip(to_otherwise);
  }
  --depth_;
}

}  // namespace nr
