#include "base/typing.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/text.h"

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

bool is_ascii_byte(char byte) {
  return static_cast<unsigned char>(byte) < 0x80;
}

/// With no early exit, so that it becomes SIMD code.
bool is_all_ascii(std::string_view text) {
  char all = 0;
  for (const char byte : text) {
    all = static_cast<char>(all | byte);
  }
  return is_ascii_byte(all);
}

std::string from_windows_1252(char byte) {
  std::array<char, 4> letter{};
  char* in = &byte;
  char* out = letter.data();
  std::size_t in_left = 1;
  std::size_t out_left = letter.size();
  iconv_t converter = iconv_open("UTF-8", "WINDOWS-1252");
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  return in_left == 0 ? std::string(letter.data(), out) : "\uFFFD";
}

const std::string& letter_of_stray_byte(char byte) {
  static const std::array<std::string, 0x80> kLetters = [] {
    std::array<std::string, 0x80> letters;
    for (std::size_t i = 0; i < letters.size(); ++i) {
      letters[i] = from_windows_1252(static_cast<char>(0x80 + i));
    }
    return letters;
  }();
  return kLetters[static_cast<unsigned char>(byte) - 0x80U];
}

/// `mend(rest, result)` adds to the result for the bytes that start `rest`, and says how many.
template <class Mend>
std::string with_foreign_bytes_mended(std::string text, Mend mend) {
  if (is_all_ascii(text)) {
    return text;
  }
  std::string result;
  result.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    const auto plain = static_cast<std::size_t>(
        std::find_if_not(rest.begin(), rest.end(), is_ascii_byte) - rest.begin());
    result += rest.substr(0, plain);
    rest.remove_prefix(plain > 0 ? plain : mend(rest, result));
  }
  return result;
}

std::size_t mend_encoding(std::string_view rest, std::string& result) {
  const std::size_t size = visible_character_size(rest);
  result += size > 0 ? rest.substr(0, size) : letter_of_stray_byte(rest.front());
  return std::max<std::size_t>(size, 1);
}

std::size_t mend_look_alike(std::string_view rest, std::string& result) {
  for (const auto& [foreign, plain] : kLookAlikes) {
    if (rest.starts_with(foreign)) {
      result += plain;
      return foreign.size();
    }
  }
  result += rest.front();
  return 1;
}

}  // namespace

std::string as_utf8(std::string text) {
  return with_foreign_bytes_mended(std::move(text), mend_encoding);
}

std::string as_plainly_typed(std::string text) {
  return is_all_ascii(text) ? std::move(text)
                            : with_foreign_bytes_mended(as_utf8(std::move(text)), mend_look_alike);
}

}  // namespace nr
