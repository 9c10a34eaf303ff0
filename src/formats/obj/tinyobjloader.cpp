// Compiles tinyobjloader, which is a header-only library.
#include <algorithm>
#include <cstddef>
#include <string_view>

// It calls strspn, strcspn and atoi for every number, and finds these before the C library's. Those
// are made for long text and for locales, and add 0.14 s of CPU time to a million triangles.
namespace tinyobj {
namespace {

[[gnu::always_inline]] inline bool is_among(char letter, std::string_view letters) {
  return std::find(letters.begin(), letters.end(), letter) != letters.end();
}

[[gnu::always_inline]] inline std::size_t strspn(const char* text, const char* letters) {
  std::size_t length = 0;
  while (is_among(text[length], letters)) {
    ++length;
  }
  return length;
}

[[gnu::always_inline]] inline std::size_t strcspn(const char* text, const char* letters) {
  std::size_t length = 0;
  while (text[length] != '\0' && !is_among(text[length], letters)) {
    ++length;
  }
  return length;
}

/// lines.cpp lets through no more digits than an int holds.
[[gnu::always_inline]] inline int atoi(const char* text) {
  text += strspn(text, " \t");
  const bool is_negative = *text == '-';
  text += is_negative || *text == '+' ? 1 : 0;
  int value = 0;
  for (; *text >= '0' && *text <= '9'; ++text) {
    value = 10 * value + (*text - '0');
  }
  return is_negative ? -value : value;
}

}  // namespace
}  // namespace tinyobj

#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
