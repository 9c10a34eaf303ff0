// Small operations on UTF-8 text. None depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nr {

constexpr char to_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

constexpr bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// Says whether a byte is the second or a later one of a UTF-8 character.
constexpr bool continues_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) {
    return false;
  }
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (to_lower(a[i]) != to_lower(b[i])) {
      return false;
    }
  }
  return true;
}

/// A character as a lexer sees it. Pasting from slides or web pages brings no-break and thin
/// spaces, curly double quotes, minus signs and en dashes, and each stands for its ASCII form.
struct Glyph {
  char ascii = 0;          ///< Any other byte stands for itself.
  std::uint32_t size = 1;  ///< The length in bytes.
};

Glyph non_ascii_glyph(std::string_view text);

/// Returns the glyph that starts at `offset`, or a NUL past the end of the text.
inline Glyph glyph_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) {
    return {};
  }
  return is_ascii(text[offset]) ? Glyph{text[offset]} : non_ascii_glyph(text.substr(offset));
}

/// Replaces each glyph by its ASCII form.
std::string with_ascii_punctuation(std::string_view text);
/// Replaces each wide space by as many spaces as it has bytes, so that offsets stay true.
void blank_out_wide_spaces(std::string& text);

std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);
/// Splits the text at spaces and tabs.
std::vector<std::string_view> words_of(std::string_view text);
std::size_t character_count(std::string_view text);

/// Cuts the text to about `bytes`, and puts "..." where it was cut.
std::string shortened(std::string_view text, std::size_t bytes);

/// Puts a user's word in single quotes for a message, and shortens it if it is long.
std::string quote(std::string_view word);

bool is_utf8(std::string_view text);

/// Replaces control characters and broken UTF-8 by '?', so that the text is safe to show.
std::string printable(std::string_view text);

/// Joins the items as in "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view last_word = "and");

/// Writes a count as in "12,000", or from 10^15 on in scientific notation.
std::string grouped(double count);
/// Writes a count with its noun, as in "1 light" or "12,000 lights".
std::string counted(double count, std::string_view noun);

/// Parses the whole text as a finite number, as people write one in C or on slides: `-.5`, `+1`,
/// `1.`, `1E3` or `1.0f`, also with the Unicode minus sign.
std::optional<double> parse_number(std::string_view text);

/// Encodes bytes as RFC 4648 says.
std::string base64(std::string_view bytes);

}  // namespace nr
