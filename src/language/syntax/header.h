// The part of a statement between its word and its body: names, numbers, arguments.
#pragma once

#include <unordered_set>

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

 private:
  Entry& entry() { return tree_.entries[index_]; }
  Statement statement() const { return {tree_, index_}; }
  Names& names() { return tree_.names_to_fill(index_); }
  std::string_view word() const { return statement().word(); }
  bool take_word(std::string_view keyword);

  void numbers(int arity);
  void maybe_number();
  void step(int arity);
  void points();
  void check_no_keyword_was_taken(int arity);
  void check_no_hex_color();
  void check_no_call(const Operand& operand);
  [[noreturn]] void too_few_numbers(int arity, std::size_t found);

  void path_or_name();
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

  Lexer& lexer_;
  Tree& tree_;
  std::uint32_t index_ = 0;
  Context context_ = Context::File;
  // The file's own names so far. They only sharpen messages: evaluation decides what a name means.
  std::unordered_set<std::string_view> constants_;
  std::unordered_set<std::string_view> definitions_;
  bool has_includes_ = false;  ///< So there may be constants that it does not know.
};

}  // namespace nr
