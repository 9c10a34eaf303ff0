#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace nr {
namespace {

constexpr std::array<std::pair<std::string_view, char>, 13> kLookAlikes{{{"\u00A0", ' '},
                                                                         {"\u2002", ' '},
                                                                         {"\u2003", ' '},
                                                                         {"\u2007", ' '},
                                                                         {"\u2009", ' '},
                                                                         {"\u200B", ' '},
                                                                         {"\u202F", ' '},
                                                                         {"\u3000", ' '},
                                                                         {"\uFEFF", ' '},
                                                                         {"\u201C", '"'},
                                                                         {"\u201D", '"'},
                                                                         {"\u2212", '-'},
                                                                         {"\u2013", '-'}}};

/// Returns the length in bytes of the first character, or 0 if it is not valid, visible UTF-8.
std::size_t visible_character_size(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) {
    return (first >= 0x20 && first != 0x7F) || first == '\t' ? 1 : 0;
  }
  if (first < 0xC2 || first > 0xF4) {
    return 0;
  }
  const std::size_t size = 2U + (first >= 0xE0 ? 1U : 0U) + (first >= 0xF0 ? 1U : 0U);
  if (text.size() < size ||
      !std::all_of(text.begin() + 1, text.begin() + size, continues_character)) {
    return 0;
  }
  std::uint32_t code = first & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  // Below these are control characters, and codes that have a shorter spelling.
  constexpr std::array<std::uint32_t, 3> kLeast{0xA0, 0x800, 0x10000};
  const bool is_reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return code < kLeast[size - 2] || code > 0x10FFFF || is_reserved ? 0 : size;
}

}  // namespace

Glyph non_ascii_glyph(std::string_view text) {
  for (const auto& [pasted, ascii] : kLookAlikes) {
    if (text.starts_with(pasted)) {
      return {ascii, static_cast<std::uint32_t>(pasted.size())};
    }
  }
  return {text.front()};
}

std::string with_ascii_punctuation(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); at += glyph_at(text, at).size) {
    result += glyph_at(text, at).ascii;
  }
  return result;
}

void blank_out_wide_spaces(std::string& text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (const Glyph glyph = glyph_at(text, at); glyph.size > 1 && glyph.ascii == ' ') {
      text.replace(at, glyph.size, glyph.size, ' ');
    }
  }
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), to_lower);
  return result;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) {
    return text.substr(0, 0);
  }
  return text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(" \t"); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(" \t", start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(" \t", end);
  }
  return words;
}

std::size_t character_count(std::string_view text) {
  const auto later_bytes = std::count_if(text.begin(), text.end(), continues_character);
  return text.size() - static_cast<std::size_t>(later_bytes);
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) {
    return std::string(text);
  }
  while (bytes > 0 && continues_character(text[bytes])) {
    --bytes;
  }
  return std::string(text.substr(0, bytes)) + "...";
}

std::string quote(std::string_view word) {
  return "'" + shortened(word, 200) + "'";
}

bool is_utf8(std::string_view text) {
  for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    size = is_ascii(text[0]) ? 1 : visible_character_size(text);
    if (size == 0) {
      return false;
    }
  }
  return true;
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t size = visible_character_size(text);
    result += size > 0 ? text.substr(0, size) : "?";
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

std::string listed(const std::vector<std::string>& items, std::string_view last_word) {
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) {
      result += i + 1 < items.size() ? ", " : fmt::format(" {} ", last_word);
    }
    result += items[i];
  }
  return result;
}

std::string grouped(double count) {
  if (count >= 1e15) {
    return fmt::format("{:.3g}", count);
  }
  std::string digits = fmt::format("{:.0f}", count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return digits;
}

std::string counted(double count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::optional<double> parse_number(std::string_view text) {
  const auto [sign, sign_size] = glyph_at(text, 0);
  std::string_view digits = text.substr(sign == '-' || sign == '+' ? sign_size : 0);
  // from_chars would also take "inf" and "nan", which are ordinary names here.
  if (digits.empty() || !(is_digit(digits[0]) || digits[0] == '.')) {
    return std::nullopt;
  }
  if (to_lower(digits.back()) == 'f') {
    digits.remove_suffix(1);
  }
  double value = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) {
    const std::string plain = with_ascii_punctuation(text);  // The exponent's sign may be pasted.
    return plain != text ? parse_number(plain) : std::nullopt;
  }
  return sign == '-' ? -value : value;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view three = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      bits = bits << 8U | (i < three.size() ? static_cast<unsigned char>(three[i]) : 0U);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= three.size() ? kDigits[bits >> (18 - 6 * i) & 63U] : '=';
    }
  }
  return text;
}

}  // namespace nr
