// tinyobjloader's own code. It calls the C library for each word and each index, on a few letters
// each time, and those calls take a third of its time. So it gets inline ones.
#include <cstddef>
#include <cstdlib>
#include <cstring>

// Its declarations come first, and with them the standard headers that the names below must not
// reach.
#include <tiny_obj_loader.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

namespace {

[[gnu::always_inline]] inline bool is_among(char letter, const char* set) {
  bool is_found = false;
  for (std::size_t i = 0; i < __builtin_strlen(set); ++i) {
    is_found |= letter == set[i];
  }
  return is_found;
}

[[gnu::always_inline]] inline std::size_t span_of(const char* text, const char* set,
                                                  bool are_in_set) {
  std::size_t length = 0;
  while (text[length] != '\0' && is_among(text[length], set) == are_in_set) {
    ++length;
  }
  return length;
}

inline int leading_integer(const char* text) {
  text += span_of(text, " \t", true);
  const bool is_negative = *text == '-';
  unsigned value = 0;
  for (text += is_negative || *text == '+' ? 1 : 0; *text >= '0' && *text <= '9'; ++text) {
    value = 10 * value + static_cast<unsigned>(*text - '0');
  }
  return static_cast<int>(is_negative ? -value : value);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the C library's names.
#define strspn(text, set) span_of(text, set, true)
#define strcspn(text, set) span_of(text, set, false)
#define atoi(text) leading_integer(text)
// NOLINTEND(readability-identifier-naming)

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>  // NOLINT(readability-duplicate-include)
