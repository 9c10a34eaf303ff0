#include "image/codecs/netpbm.h"

#include <charconv>

#include "base/limits.h"

namespace nr {
namespace {

class NetpbmReader {
 public:
  explicit NetpbmReader(std::string_view file)
      : rest_(file.substr(2)),
        is_text_(file[1] <= '3'),
        is_grey_(file[1] == '2' || file[1] == '5') {}

  std::optional<Picture> read() {
    const int width = number();
    const int height = number();
    white_ = number();
    const std::int64_t pixels = std::int64_t{width} * height;
    if (width <= 0 || height <= 0 || white_ <= 0 || white_ > 65535 || pixels >= std::ssize(rest_) ||
        pixels > limit_of(Limit::TexturePixels)) {
      return std::nullopt;
    }
    // One blank ends the header. A program in text mode on Windows writes two, in every line.
    rest_.remove_prefix(rest_.starts_with("\r\n") && has_carriage_returns_ ? 2 : 1);
    Picture picture(width, height, {.is_float = white_ != 255});
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        picture.set(x, y, is_grey_ ? grey(value()) : Color{value(), value(), value()});
      }
    }
    return is_sound_ ? std::optional(std::move(picture)) : std::nullopt;
  }

 private:
  int number() {
    constexpr std::string_view kBlanks = " \t\r\n\v\f";
    while (!rest_.empty() &&
           (rest_[0] == '#' || kBlanks.find(rest_[0]) != std::string_view::npos)) {
      has_carriage_returns_ |= rest_[0] == '\r';
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size())
                                          : 1);
    }
    int read = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), read);
    is_sound_ &= error == std::errc();
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return read;
  }

  int byte() {
    is_sound_ &= !rest_.empty();
    const int read = is_sound_ ? static_cast<unsigned char>(rest_[0]) : 0;
    rest_.remove_prefix(is_sound_ ? 1 : 0);
    return read;
  }

  double value() {
    const int first = is_text_ ? number() : byte();
    return static_cast<double>(is_text_ || white_ < 256 ? first : 256 * first + byte()) / white_;
  }

  std::string_view rest_;
  bool is_text_;
  bool is_grey_;
  bool is_sound_ = true;
  bool has_carriage_returns_ = false;
  int white_ = 0;
};

}  // namespace

bool is_netpbm(std::string_view file) {
  return file.size() > 2 && file[0] == 'P' &&
         std::string_view("2356").find(file[1]) != std::string_view::npos;
}

std::optional<Picture> decode_netpbm(std::string_view file) {
  return NetpbmReader(file).read();
}

}  // namespace nr
