// What is wrong with a number or an expression, in words.
#pragma once

#include <string>

#include "language/syntax/lexer.h"

namespace nr {

/// Ends the statement being parsed. The parser reports it, and goes on after that statement.
struct SyntaxError {
  Span span;
  std::string message;
};

/// Says why a word is neither a number nor a name.
std::string bad_word_message(std::string_view word);
/// Says why a word cannot follow a '.'.
std::string bad_member_message(std::string_view member);
std::string unquoted_path_message(std::string_view path);
std::string too_few_numbers_message(const Statement& statement, int arity, std::size_t found);

/// Takes the ')' that closes `open`, or throws with the likely reason why it is not there.
void close_parenthesis(Lexer& lexer, const Token& open);

}  // namespace nr
