// Numbers, names, lists and expressions, to programs for a stack.
#pragma once

#include <optional>
#include <unordered_set>

#include "language/syntax/syntax_error.h"

namespace nr {

using NameSet = std::unordered_set<std::string_view>;

/// Parses one operand, by precedence climbing. Its operations go into the tree. Its recursion is
/// bounded by limits::kExpressionDepth. It throws a SyntaxError.
class ExpressionParser {
 public:
  /// `constants` are the file's own names so far, which may be spelt like keywords.
  ExpressionParser(Lexer& lexer, Tree& tree, const NameSet& constants)
      : lexer_(lexer), tree_(tree), constants_(constants), first_(tree.operations.size()) {}

  /// An expression as it stands between parentheses or commas.
  Operand expression();
  /// A number, a string, a list, a name or an expression in parentheses, perhaps negated or
  /// indexed. Takes nothing, and gives nothing, at a token that cannot begin one.
  std::optional<Operand> operand();
  /// A list alone, so that a bracket right after it begins another.
  Operand bare_list();
  /// The operand of one operation on this token.
  Operand single(Operator op, const Token& token, std::uint32_t count = 0);

 private:
  /// The list or the braces in one that the parser stands directly in.
  struct Items {
    std::optional<bool> has_commas;  ///< This is looked up only when it matters.
  };

  Token peek() { return lexer_.peek(LexMode::Expression); }
  Token next() { return lexer_.next(LexMode::Expression); }
  void emit(Operator op, Piece piece, std::uint32_t count = 0, double number = 0);
  Operand finish(std::uint32_t start);
  void enter();
  std::size_t begin_skip(Operator op, const Token& token);
  void end_skip(std::size_t skip);

  void inner_expression();
  void conditional();
  void binary(int weakest);
  void unary();
  void primary();
  void number(const Token& token);
  void postfixes();
  void call(const Token& name);
  void argument();
  void path_argument();
  void plain_operand(const Token& token);
  bool plain_point(const Token& open);

  void list(const Token& open);
  void items(const Token& open, std::string_view close);
  void braced_items(const Token& owner);
  void list_repeat(const Token& word);
  void list_if(const Token& word);
  bool is_list_keyword(const Token& token, std::string_view keyword) const;
  bool starts_item(const Token& token);
  void skip_list(const Token& open);

  Lexer& lexer_;
  Tree& tree_;
  const NameSet& constants_;
  std::size_t first_;
  int depth_ = 0;
  int open_lists_ = 0;
  Items* items_ = nullptr;
};

}  // namespace nr
