// Numbers, names and expressions, to programs for a stack.
#pragma once

#include <optional>
#include <string>

#include "language/syntax/lexer.h"

namespace nr {

/// Ends the statement being parsed. The parser reports it, and goes on after that statement.
struct SyntaxError {
  Span span;
  std::string message;
};

/// An expression as it stands between parentheses or commas. Its operations go into `tree`.
Operand parse_expression(Lexer& lexer, Tree& tree);

/// A number, a name, a negated name or an expression in parentheses. Takes nothing, and gives
/// nothing, at a token that cannot begin one.
std::optional<Operand> parse_operand(Lexer& lexer, Tree& tree);

/// Takes the ')' that closes `open`.
void close_parenthesis(Lexer& lexer, const Token& open);

}  // namespace nr
