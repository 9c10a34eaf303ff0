#include "language/syntax/lexer.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace nr {
namespace {

constexpr std::array<std::string_view, 6> kPairedOperators{"<=", ">=", "==", "!=", "&&", "||"};

constexpr bool is_name_byte(char byte) {
  const char lower = to_lower(byte);
  return (lower >= 'a' && lower <= 'z') || is_digit(byte) || byte == '_' || !is_ascii(byte);
}

/// These bytes end no word, whatever stands around them.
constexpr std::array<bool, 256> kSurelyInWord = [] {
  std::array<bool, 256> table{};
  for (char byte = 1; byte < 127; ++byte) {
    table[static_cast<unsigned char>(byte)] = is_name_byte(byte) || byte == '.' || byte == '-';
  }
  return table;
}();

bool is_bracket(char byte) {
  return byte == '(' || byte == ')' || byte == '[' || byte == ']';
}

template <std::size_t N>
std::size_t length_of_any(std::string_view text, const std::array<std::string_view, N>& options) {
  for (const std::string_view option : options) {
    if (text.starts_with(option)) {
      return option.size();
    }
  }
  return 0;
}

}  // namespace

Token Lexer::read(LexMode mode) {
  const std::size_t start = skip_blanks_and_comments(position_, mode);
  if (start == text_.size()) {
    return token(TokenKind::End, start, start);
  }
  const auto [first, size] = glyph_at(text_, start);
  const std::string_view rest = text_.substr(start);
  if (first == '{' || first == '}' || (mode != LexMode::Path && is_bracket(first))) {
    return token(TokenKind::Symbol, start, start + 1);
  }
  if (first == '"') {
    return quoted(start);
  }
  if (mode != LexMode::Expression) {
    return token(TokenKind::Word, start, end_of_word(start, mode));
  }
  if (is_name_byte(first) || (first == '.' && is_digit(at(start + 1)))) {
    return token(TokenKind::Word, start, end_of_term(start));
  }
  Token symbol = token(TokenKind::Symbol, start,
                       start + std::max<std::size_t>(length_of_any(rest, kPairedOperators), size));
  symbol.text = first == '-' ? "-" : symbol.text;
  return symbol;
}

Token Lexer::next(LexMode mode) {
  const Token token = peek(mode);
  take(token);
  return token;
}

bool Lexer::is_blank_at(std::size_t offset) const {
  const char byte = at(offset);
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

std::size_t Lexer::skip_blanks_and_comments(std::size_t offset, LexMode mode) {
  while (true) {
    const char byte = at(offset);
    const bool is_loose_comma =
        byte == ',' && mode != LexMode::Expression && !is_digit(at(offset + 1));
    if (is_blank_at(offset) || is_loose_comma) {
      offset = after(offset);
    } else if (byte == '#' || (byte == '/' && at(offset + 1) == '/')) {
      offset = skip_line_comment(offset);
    } else if (byte == '/' && at(offset + 1) == '*') {
      offset = skip_block_comment(offset);
    } else {
      return offset;
    }
  }
}

std::size_t Lexer::skip_line_comment(std::size_t offset) {
  constexpr std::string_view kInclude = "#include \"";
  if (text_.substr(offset).starts_with(kInclude)) {
    diagnostics_.warning({&file_, static_cast<std::uint32_t>(offset), 1},
                         "a '#' starts a comment; to include this file, write Include with no '#'");
  }
  return std::min(text_.find('\n', offset), text_.size());
}

std::size_t Lexer::skip_block_comment(std::size_t offset) {
  const std::size_t close = text_.find("*/", offset + 2);
  if (close != std::string_view::npos) {
    return close + 2;
  }
  diagnostics_.error({&file_, static_cast<std::uint32_t>(offset), 2},
                     "this comment is never closed; end it with '*/'");
  has_lost_text_ = true;
  return text_.size();
}

Token Lexer::quoted(std::size_t start) {
  const std::size_t first = after(start);
  std::size_t last = first;
  while (last < text_.size() && at(last) != '"' && at(last) != '\n') {
    ++last;
  }
  const bool is_closed = at(last) == '"';
  if (!is_closed) {
    last = end_of_word(first, LexMode::Path);
    diagnostics_.error(span_of(token(TokenKind::Quoted, start, last)),
                       "this string is never closed; end it with '\"' on the same line");
  }
  Token text = token(TokenKind::Quoted, first, last);
  text.start = static_cast<std::uint32_t>(start);
  text.end = static_cast<std::uint32_t>(is_closed ? after(last) : last);
  return text;
}

std::size_t Lexer::end_of_word(std::size_t start, LexMode mode) const {
  std::size_t end = start;
  for (; end < text_.size(); ++end) {
    if (kSurelyInWord[static_cast<unsigned char>(text_[end])]) {
      continue;
    }
    const char byte = at(end);
    if (is_name_byte(byte)) {
      continue;
    }
    const char next = at(end + 1);
    const bool is_separating_comma =
        byte == ',' && (is_blank_at(end + 1) || next == '\0' || next == '}' || next == '(' ||
                        next == '[' || next == '"');
    if (is_blank_at(end) || byte == '{' || byte == '}' || is_separating_comma ||
        (mode == LexMode::Plain && (is_bracket(byte) || (byte == '/' && next == '*')))) {
      break;
    }
  }
  return end;
}

/// Finds the end of a name or a number in an expression. A number's exponent may have a sign.
std::size_t Lexer::end_of_term(std::size_t start) const {
  const bool is_number = is_digit(at(start)) || at(start) == '.';
  std::size_t end = start;
  for (; end < text_.size(); end = after(end)) {
    const char byte = at(end);
    const bool is_exponent_sign = is_number && (byte == '-' || byte == '+') &&
                                  to_lower(text_[end - 1]) == 'e' && is_digit(at(after(end)));
    if (!is_exponent_sign && !(is_number && byte == '.') && !is_name_byte(byte)) {
      break;
    }
  }
  return end;
}

Token Lexer::token(TokenKind kind, std::size_t start, std::size_t end) const {
  const auto first = static_cast<std::uint32_t>(start);
  const auto last = static_cast<std::uint32_t>(end);
  return {kind, {first, last - first}, text_.substr(start, end - start), first, last};
}

bool is_identifier(std::string_view word) {
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (!is_name_byte(glyph_at(word, i).ascii)) {
      return false;
    }
  }
  return !word.empty() && !is_digit(word.front());
}

std::string describe(const Token& token) {
  return token.kind == TokenKind::End ? "the end of the file" : quote(token.text);
}

}  // namespace nr
