#include "language/syntax/hex_color.h"

#include <fmt/format.h>

namespace nr {

std::string_view hex_color_at(std::string_view text) {
  if (!text.starts_with('#')) {
    return {};
  }
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n},;"));
  const std::size_t digits = word.size() - 1;
  const bool is_color =
      (digits == 3 || digits == 4 || digits == 6 || digits == 8) &&
      word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
  return is_color ? word : std::string_view();
}

std::string hex_color_message(std::string_view color) {
  const std::size_t digits = color.size() > 6 ? 2 : 1;
  const auto channel = [&](std::size_t index) {
    return std::stoi(std::string(color.substr(1 + index * digits, digits)), nullptr, 16) /
           (digits == 2 ? 255.0 : 15.0);
  };
  return fmt::format("this '#' starts a comment; write the colour {} as {:.3g} {:.3g} {:.3g}",
                     color, channel(0), channel(1), channel(2));
}

}  // namespace nr
