// Text to tokens, one at a time, because the field before a word decides how the word ends.
// Pasted spaces, quotes and minus signs count as ASCII's, but a word or a string keeps its bytes.
#pragma once

#include <string_view>

#include "base/diagnostic.h"
#include "base/text.h"
#include "language/syntax/tree.h"

namespace nr {

enum class TokenKind : std::uint8_t {
  Word,
  Quoted,  ///< Its piece leaves out the quotes.
  Symbol,  ///< A brace, a bracket or a parenthesis; in an expression also an operator or a comma.
  End,
};

struct Token {
  TokenKind kind = TokenKind::End;
  Piece piece;
  std::string_view text;
  std::uint32_t start = 0;  ///< This and `end` take in any quotes.
  std::uint32_t end = 0;

  bool is(std::string_view symbol) const { return kind == TokenKind::Symbol && text == symbol; }
  bool is_word() const { return kind == TokenKind::Word; }
  bool is_text() const { return kind == TokenKind::Word || kind == TokenKind::Quoted; }
};

enum class LexMode : std::uint8_t {
  Plain,       ///< A word runs to white space, a brace, a bracket or a parenthesis.
  Path,        ///< A word runs to white space or a brace.
  Expression,  ///< Operators and commas split words too.
};

class Lexer {
 public:
  Lexer(const SourceFile& file, Diagnostics& diagnostics)
      : file_(file), text_(file.text()), diagnostics_(diagnostics) {}

  Token peek(LexMode mode = LexMode::Plain) {
    if (peeked_at_ != position_ || peeked_mode_ != mode) {
      peeked_ = read(mode);
      peeked_at_ = position_;
      peeked_mode_ = mode;
    }
    return peeked_;
  }
  Token next(LexMode mode = LexMode::Plain);
  void take(const Token& token) { position_ = token.end; }

  /// Just past the last token taken.
  std::uint32_t position() const { return position_; }
  void rewind(std::uint32_t position) { position_ = position; }

  /// Whether the token follows the last one taken with nothing between them.
  bool touches(const Token& token) const { return token.start == position_; }
  bool is_on_this_line(const Token& token) const {
    return text_.substr(position_, token.start - position_).find('\n') == std::string_view::npos;
  }
  bool is_blank_at(std::size_t offset) const;

  Span span_of(const Token& token) const { return {&file_, token.start, token.end - token.start}; }
  /// Whether a comment that never ends has swallowed the rest of the file.
  bool has_lost_text() const { return has_lost_text_; }

 private:
  char at(std::size_t offset) const { return glyph_at(text_, offset).ascii; }
  std::size_t after(std::size_t offset) const { return offset + glyph_at(text_, offset).size; }
  Token read(LexMode mode);
  std::size_t skip_blanks_and_comments(std::size_t offset, LexMode mode);
  std::size_t skip_line_comment(std::size_t offset);
  std::size_t skip_block_comment(std::size_t offset);
  Token quoted(std::size_t start);
  std::size_t end_of_word(std::size_t start, LexMode mode) const;
  std::size_t end_of_term(std::size_t start) const;
  Token token(TokenKind kind, std::size_t start, std::size_t end) const;

  const SourceFile& file_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  std::uint32_t position_ = 0;
  bool has_lost_text_ = false;
  // The parser looks at most tokens before it takes them.
  Token peeked_;
  std::uint32_t peeked_at_ = UINT32_MAX;
  LexMode peeked_mode_ = LexMode::Plain;
};

/// Whether the word can name a constant: letters, digits and '_', and no digit first.
bool is_identifier(std::string_view word);

/// The token as a message names it.
std::string describe(const Token& token);

}  // namespace nr
