// The header parser's numbers and other values.

#include <fmt/format.h>

#include <utility>

#include "base/suggest.h"
#include "language/syntax/header.h"
#include "language/syntax/hex_color.h"

namespace nr {

bool HeaderParser::add_operand() {
  const std::optional<Operand> operand = parser().operand();
  if (operand) {
    tree_.operands.push_back(*operand);
    check_no_call(*operand);
  }
  return operand.has_value();
}

/// Reads operands until the entry has `count` of them.
void HeaderParser::values(int count) {
  check_no_hex_color();
  for (auto found = statement().operands().size(); std::cmp_less(found, count); ++found) {
    if (!add_operand()) {
      check_no_keyword_was_taken(count);
      too_few_numbers(count, found);
    }
  }
  if ((entry().keyword == Keyword::Let || entry().keyword == Keyword::Key) && !is_at_statement()) {
    check_no_keyword_was_taken(count);
  }
}

/// Reads up to `arity` operands. Any but a literal may be a list, so there may be fewer.
void HeaderParser::numbers(int arity) {
  entry().arity = static_cast<unsigned>(arity) & 31U;
  if (arity > 0) {
    check_no_hex_color();
  }
  for (int found = 0; found < arity; ++found) {
    if (!add_operand()) {
      too_few_numbers(arity, static_cast<std::size_t>(found));
    }
    if (tree_.operands.back().is_expression()) {
      return numbers_after_expression(arity);
    }
  }
}

/// From here on, a word may be a name or the next statement's. It is taken as a name, and noted in
/// `field_words_` if it can be either. If the statement then ends badly, it ends at the last such.
void HeaderParser::numbers_after_expression(int arity) {
  std::optional<std::pair<std::size_t, std::uint32_t>> other_end;
  try {
    while (std::ssize(statement().operands()) < arity && !is_at_other_statement()) {
      const Token token = lexer_.peek();
      const Rule* rule = rule_for(token);
      const bool is_field = rule != nullptr && may_be_tentative(*rule);
      if (is_field) {
        field_words_.push_back(token.start);
      }
      if (is_field || (token.is_word() && is_identifier(token.text) && !is_constant(token.text) &&
                       closest_word(token.text, spellings_of(context_)))) {
        other_end = {tree_.operands.size(), token.start};
      }
      if (!add_operand()) {
        break;
      }
    }
    if (is_at_statement()) {
      return;
    }
  } catch (const SyntaxError&) {
    if (!other_end) {
      throw;
    }
  }
  if (!other_end) {
    return check_no_keyword_was_taken(arity);
  }
  tree_.operands.resize(other_end->first);
  lexer_.rewind(other_end->second);
  std::erase(field_words_, other_end->second);
}

const Rule* HeaderParser::rule_for(const Token& token) const {
  return token.is_word() ? find_rule(context_, token.text) : nullptr;
}

/// Whether the next word surely starts a statement that is more than a word and its values.
bool HeaderParser::is_at_other_statement() {
  Lexer ahead = lexer_;
  const Token token = ahead.next();
  const Rule* rule = rule_for(token);
  if (!token.is_word() || (rule != nullptr && may_be_tentative(*rule))) {
    return false;
  }
  if (ahead.peek().is("{")) {
    return is_identifier(token.text);
  }
  // Someone who writes "Translate" means a name by "box".
  return rule != nullptr && !is_constant(token.text) &&
         (token.text == rule->spelling || word() != rule_->spelling);
}

bool HeaderParser::is_at_statement() {
  const Token token = lexer_.peek();
  const Rule* rule = rule_for(token);
  return token.is("}") || token.kind == TokenKind::End ||
         (rule != nullptr && (may_be_tentative(*rule) || !is_constant(token.text))) ||
         is_at_other_statement();
}

/// A constant may be spelt like a field. It is taken for the field if a value follows it.
void HeaderParser::maybe_number() {
  const Token token = lexer_.peek();
  if (token.is("}") || token.kind == TokenKind::End) {
    return;
  }
  if (find_rule(context_, token.text) != nullptr) {
    lexer_.take(token);
    const Token after = lexer_.peek();
    lexer_.rewind(token.start);
    if (!is_constant(token.text) ||
        (!after.is("}") && find_rule(context_, after.text) == nullptr)) {
      return;
    }
  }
  numbers(1);
}

void HeaderParser::step(int arity) {
  const Token open = lexer_.peek();
  if (!open.is("{")) {
    return numbers(arity);
  }
  lexer_.take(open);
  try {
    numbers(arity);
    field_words_.clear();
    if (const Token close = lexer_.peek(); !close.is("}")) {
      throw SyntaxError{lexer_.span_of(close),
                        fmt::format("{} takes {}; expected '}}', but found {}", quote(word()),
                                    counted(arity, "number"), describe(close))};
    }
    lexer_.next();
  } catch (const SyntaxError&) {
    // Its '}' must not close the Transform.
    while (lexer_.peek().is_word() && find_rule(context_, lexer_.peek().text) == nullptr) {
      lexer_.next();
    }
    if (lexer_.peek().is("}")) {
      lexer_.next();
    }
    throw;
  }
}

void HeaderParser::points() {
  if (const Token token = lexer_.peek(); !token.is("[")) {
    if (parse_number(token.text) || !add_operand()) {
      throw SyntaxError{
          lexer_.span_of(token),
          fmt::format("expected '[', but found {}; each point is written as in [ 1 2 0 ]",
                      describe(token))};
    }
  }
  for (Token token = lexer_.peek();
       token.is("[") || token.is("(") || (is_constant(token.text) && rule_for(token) == nullptr);
       token = lexer_.peek()) {
    tree_.operands.push_back(token.is("[") ? parser().bare_list() : *parser().operand());
  }
}

// No word is reserved, so in "center 0 0 radius 1" the word "radius" was read as a name. That
// shows only when what follows makes no sense.
void HeaderParser::check_no_keyword_was_taken(int arity) {
  for (std::size_t i = 0; i < statement().operands().size(); ++i) {
    const Span span = statement().operand_span(i);
    if (find_rule(context_, span.text()) != nullptr && !is_constant(span.text())) {
      lexer_.rewind(span.offset);
      too_few_numbers(arity, i);
    }
  }
}

/// A comment that only looks like a colour is legal, if the numbers follow on the next line.
void HeaderParser::check_no_hex_color() {
  const std::string_view text = tree_.file->text();
  std::uint32_t start = lexer_.position();
  while (start < text.size() && (text[start] == ' ' || text[start] == '\t')) {
    ++start;
  }
  const std::string_view color = hex_color_at(text.substr(start));
  if (color.empty()) {
    return;
  }
  const Token next = lexer_.peek();
  if (next.is_word() ? is_keyword(next.text) && !is_constant(next.text) : !next.is("(")) {
    const Piece piece{start, static_cast<std::uint32_t>(color.size())};
    lexer_.rewind(piece.end());  // The rest of the line was meant to be read.
    throw SyntaxError{tree_.span_of(piece), hex_color_message(color)};
  }
}

void HeaderParser::check_no_call(const Operand& operand) {
  if (!operand.is_expression()) {
    return;
  }
  const Piece piece = tree_.piece_of(operand);
  const std::string_view text = tree_.text_of(piece);
  const Token next = lexer_.peek();
  const bool looks_like_call = next.is("(") && next.start == piece.end() &&
                               text.find_first_of(")]\"") == std::string_view::npos &&
                               text != "time" && text != "pi";
  if (looks_like_call && !has_includes_ &&
      !is_constant(tree_.text_of(tree_.operations_of(operand).front().piece))) {
    throw SyntaxError{tree_.span_of(piece),
                      fmt::format("a call goes in parentheses of its own; write ({}(...))", text)};
  }
}

void HeaderParser::too_few_numbers(int arity, std::size_t found) {
  const Keyword keyword = entry().keyword;
  std::string message = too_few_numbers_message(statement(), arity, found);
  const std::string_view rest = tree_.file->text().substr(lexer_.position());
  if (const std::size_t at = rest.find_first_not_of(" \t");
      at != std::string_view::npos && rest[at] == '#') {
    message = message.substr(0, message.find(';')) + "; a '#' starts a comment";
  } else if (keyword == Keyword::Key) {
    message += arity == 2 ? "; write a time and a value, as in key 1.5 30"
                          : "; write its time, as in key 1.5 { Translate 0 1 0 }";
  } else if (keyword == Keyword::If) {
    message = "'If' needs a test, as in If (n > 0) { ... }";
  } else if (keyword == Keyword::Assert) {
    message = "'Assert' needs a test, as in Assert (n > 0) \"n must be positive\"";
  } else if (keyword == Keyword::Repeat) {
    message = "'Repeat' needs a name and a count, as in Repeat i 10 { ... }";
  } else if (keyword == Keyword::Param && arity == 3) {
    message = "'range' needs 2 numbers, as in Param size 2 range 0 10";
  }
  throw SyntaxError{statement().span(), message};
}

}  // namespace nr
