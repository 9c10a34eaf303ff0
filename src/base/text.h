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

/// Whether this byte is the second or a later one of a UTF-8 character.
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
/// The runs between spaces and tabs.
std::vector<std::string_view> words_of(std::string_view text);
std::size_t character_count(std::string_view text);

/// At most about `bytes` of the text, with "..." where it was cut.
std::string shortened(std::string_view text, std::size_t bytes);

/// A user's word as a message shows it: in single quotes, and shortened if long.
std::string quote(std::string_view word);

bool is_utf8(std::string_view text);

/// The text with control characters and broken UTF-8 replaced, so that a terminal only shows it.
std::string printable(std::string_view text);

/// "a, b and c", or with another last word.
std::string listed(const std::vector<std::string>& items, std::string_view last_word = "and");

/// "12,000". Counts past 10^15 are given in scientific notation.
std::string grouped(double count);
/// "1 light", "12,000 lights".
std::string counted(double count, std::string_view noun);

/// A finite number as people write one in C or on slides: `-.5`, `+1`, `1.`, `1E3`, `1.0f`, and
/// with the Unicode minus sign. The whole text must be the number.
std::optional<double> parse_number(std::string_view text);

}  // namespace nr
