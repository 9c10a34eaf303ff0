#include "image/codecs/pfm.h"

#include <fmt/format.h>

#include <bit>

#include "base/text.h"
#include "image/codecs/decode.h"

namespace nr {
namespace {

constexpr std::string_view kPfmBlanks = " \t\r\n";

/// Returns 0, which no header may hold, if there is no number. Some programs write comments.
double take_pfm_number(std::string_view& rest) {
  const auto take_until = [&](std::size_t end) {
    const std::string_view taken = rest.substr(0, end);
    rest.remove_prefix(taken.size());
    return taken;
  };
  take_until(rest.find_first_not_of(kPfmBlanks));
  while (rest.starts_with('#')) {
    take_until(rest.find('\n'));
    take_until(rest.find_first_not_of(kPfmBlanks));
  }
  return parse_number(take_until(rest.find_first_of(kPfmBlanks))).value_or(0);
}

double take_pfm_float(std::string_view& rest, bool is_little_endian) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    bits = bits << 8U | static_cast<unsigned char>(rest[is_little_endian ? 3 - i : i]);
  }
  rest.remove_prefix(4);
  return std::bit_cast<float>(bits);
}

bool is_pfm_side(double side) {
  return side >= 1 && side <= INT32_MAX && side == std::floor(side);
}

}  // namespace

bool is_pfm(std::string_view file) {
  return file.starts_with("PF") || file.starts_with("Pf");
}

Picture decode_pfm(std::string_view file, const std::filesystem::path& path) {
  const bool is_grey = file[1] == 'f';
  std::string_view rest = file.substr(2);
  const double across = take_pfm_number(rest);
  const double down = take_pfm_number(rest);
  const double scale = take_pfm_number(rest);
  if (!is_pfm_side(across) || !is_pfm_side(down) || !std::isnormal(scale) || rest.empty()) {
    fail_to_decode(path, "its header is damaged or cut short");
  }
  const auto width = static_cast<int>(across);
  const auto height = static_cast<int>(down);
  check_pixel_count(path, width, height);
  const std::int64_t bytes = std::int64_t{width} * height * (is_grey ? 4 : 12);
  // One blank ends the header, or two if it was written on Windows.
  rest.remove_prefix(rest.starts_with("\r\n") && std::ssize(rest) != bytes + 1 ? 2 : 1);
  if (std::ssize(rest) != bytes) {
    fail_to_decode(
        path, fmt::format("it is damaged or cut short: {} x {} pixels take {} bytes, not {}", width,
                          height, bytes, rest.size()));
  }
  const auto value = [&] { return std::abs(scale) * take_pfm_float(rest, scale < 0); };
  Picture picture(width, height, {.is_float = true, .is_always_linear = true});
  for (int y = height - 1; y >= 0; --y) {
    for (int x = 0; x < width; ++x) {
      picture.set_unbounded(x, y, is_grey ? grey(value()) : Color{value(), value(), value()});
    }
  }
  return picture;
}

std::string encode_pfm(const Picture& picture) {
  std::string file = fmt::format("PF\n{} {}\n-1.0\n", picture.width(), picture.height());
  for (int y = picture.height() - 1; y >= 0; --y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Color color = picture.stored(x, y);
      for (const double value : {color.r, color.g, color.b}) {
        const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
          file += static_cast<char>(bits >> shift);
        }
      }
    }
  }
  return file;
}

}  // namespace nr
