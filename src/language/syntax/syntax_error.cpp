#include "language/syntax/syntax_error.h"

#include <fmt/format.h>

#include <algorithm>

namespace nr {

std::string bad_word_message(std::string_view word) {
  const auto has_any = [&](std::string_view letters, std::size_t from = 0) {
    return word.find_first_of(letters, from) != std::string_view::npos;
  };
  if (std::count(word.begin(), word.end(), ',') > 1 || word.starts_with('<')) {
    return quote(word) + " is not a number; write numbers with spaces between, as in 1 2 3";
  }
  if (has_any(",")) {
    return quote(word) +
           " has a decimal comma; write a point, as in 0.5, or a space after the "
           "comma if these are two numbers";
  }
  if (const std::size_t dot = word.find('.'); dot != std::string_view::npos &&
                                              is_identifier(word.substr(0, dot)) &&
                                              is_identifier(word.substr(dot + 1))) {
    return bad_member_message(word.substr(dot + 1));
  }
  if (word.ends_with(';')) {
    return quote(word) + " is not a number; leave out the ';'";
  }
  if (has_any("=")) {
    return "a value follows its word with no '=', as in 'radius 2'";
  }
  if (word.find_first_not_of("0123456789.eE+-") == std::string_view::npos &&
      word.find_first_of("eE") != std::string_view::npos) {
    return quote(word) + " is not a number, or is too large for one";
  }
  if (word.size() == 1 && has_any("+-*/%^")) {
    return quote(word) + " cannot stand here; arithmetic goes in parentheses, as in (2 * r)";
  }
  if (has_any("+-*/%^<>", 1)) {
    return fmt::format("arithmetic goes in parentheses; write ({})", shortened(word, 60));
  }
  return quote(word) + " is neither a number nor a name";
}

std::string bad_member_message(std::string_view member) {
  return fmt::format(
      "a name has no '.' in it, but for a list's .x, .y and .z; for a built-in one, write {} alone",
      quote(member));
}

std::string unquoted_path_message(std::string_view path) {
  return fmt::format("a node's path goes in double quotes; write \"{}\"", shortened(path, 60));
}

std::string too_few_numbers_message(const Statement& statement, int arity, std::size_t found) {
  std::string_view advice;
  if (statement.keyword() == Keyword::Scale && found == 1) {
    advice = "; 'UniformScale' takes one";
  } else if (arity == 3 && lower_case(statement.word()).ends_with("color")) {
    advice = "; write its red, green and blue, as in 1 0.5 0";
  } else if (statement.keyword() == Keyword::Rotate) {
    advice = "; write an axis and an angle, or use XRotate, YRotate or ZRotate";
  }
  return fmt::format("{} needs {}, but has {}{}", quote(statement.word()), counted(arity, "number"),
                     found == 0 ? "none" : std::to_string(found), advice);
}

void close_parenthesis(Lexer& lexer, const Token& open) {
  const Token token = lexer.peek(LexMode::Expression);
  if (token.is(")")) {
    lexer.take(token);
    return;
  }
  const Span here = lexer.span_of(token);
  // It was closed if a ')' comes before the line or the block ends.
  const std::string_view rest = here.file->text().substr(token.start);
  const std::size_t stop = rest.find_first_of("(){}\n");
  const bool is_closed_later = stop != std::string_view::npos && rest[stop] == ')';
  if (token.is("(") && token.start == lexer.position()) {
    throw SyntaxError{here, "a product needs its '*' before this '('"};
  }
  if (token.is("=")) {
    throw SyntaxError{here, "write '==' to compare two numbers"};
  }
  if (token.is_word() && (token.text == "and" || token.text == "or" || token.text == "if")) {
    throw SyntaxError{here, "the operators for tests are &&, ||, ! and test ? a : b"};
  }
  if (token.is(",") && is_closed_later) {
    throw SyntaxError{here,
                      "parentheses hold one value, so a ',' cannot stand here; write a list in "
                      "square brackets, as in [1, 2, 3], or 0.5 with a point"};
  }
  if (is_closed_later && parse_number(token.text)) {
    throw SyntaxError{here,
                      fmt::format("expected an operator, a ',' between arguments, or ')', but "
                                  "found {}; a point is a list, as in [1 2 3]",
                                  describe(token))};
  }
  if (is_closed_later ||
      (token.kind == TokenKind::Symbol && !token.is("{") && !token.is("}") && !token.is("("))) {
    throw SyntaxError{here, fmt::format("expected an operator, a ',' between arguments, or ')', "
                                        "but found {}",
                                        describe(token))};
  }
  throw SyntaxError{lexer.span_of(open),
                    "this '(' is never closed; expected ')' before " + describe(token)};
}

}  // namespace nr
