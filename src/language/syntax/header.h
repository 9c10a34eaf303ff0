// The part of a statement between its word and its body: names, numbers, arguments.
#pragma once

#include <vector>

#include "language/syntax/expression.h"
#include "language/syntax/grammar.h"

namespace nr {

class HeaderParser {
 public:
  HeaderParser(Lexer& lexer, Tree& tree) : lexer_(lexer), tree_(tree) {}

  /// Fills in the tree's last entry, which stands in `context`, and adds any parameters or
  /// arguments after it. Throws a SyntaxError.
  void parse(const Rule& rule, Context context);

  /// Whether a `Define` so far has this name.
  bool is_definition(std::string_view name) const { return definitions_.contains(name); }
  bool is_constant(std::string_view name) const { return constants_.contains(name); }

  /// The offsets of the operands just parsed that may be the words of further statements.
  const std::vector<std::uint32_t>& field_words() const { return field_words_; }
  /// Whether the next token may start a statement, or ends the block.
  bool is_at_statement();

 private:
  ExpressionParser parser() { return {lexer_, tree_, constants_}; }
  const Rule* rule_for(const Token& token) const;
  Entry& entry() { return tree_.entries[index_]; }
  Statement statement() const { return {tree_, index_}; }
  Names& names() { return tree_.names_to_fill(index_); }
  std::string_view word() const { return statement().word(); }
  bool take_word(std::string_view keyword);

  bool add_operand();
  void values(int count);
  void numbers(int arity);
  void numbers_after_expression(int arity);
  bool is_at_other_statement();
  void maybe_number();
  void step(int arity);
  void points();
  void check_no_keyword_was_taken(int arity);
  void check_no_hex_color();
  void check_no_call(const Operand& operand);
  [[noreturn]] void too_few_numbers(int arity, std::size_t found);

  void path_or_name();
  void text();
  bool computed_name();
  void choice(const Rule& rule);
  void optional_name(const Rule& rule);
  Piece node_name(const Token& token);
  Piece required_name(std::string_view example);
  Piece constant_name(LexMode mode, std::string_view example);
  void constant(std::string_view example);

  template <class ParseOne>
  void parenthesised_list(Keyword keyword, ParseOne parse_one);
  void parameter(std::size_t index);
  void argument(std::size_t index);
  void instance();
  void repeat();
  void function();
  void print();
  void assertion();
  void attach();
  void replace();

  Lexer& lexer_;
  Tree& tree_;
  std::uint32_t index_ = 0;
  Context context_ = Context::File;
  const Rule* rule_ = nullptr;
  std::vector<std::uint32_t> field_words_;
  // The file's own names so far. They tell a name from a keyword where nothing else does.
  NameSet constants_;
  NameSet definitions_;
  bool has_includes_ = false;  ///< So there may be constants that it does not know.
};

}  // namespace nr
