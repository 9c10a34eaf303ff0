#include "image/picture.h"

#include <algorithm>

namespace nr {
namespace {

std::uint8_t to_byte(double value, Rounding rounding) {
  // In floats, as the courses did it: the mean of nine ones must not truncate to 254.
  const float scaled =
      255.0F * static_cast<float>(value) + (rounding == Rounding::Nearest ? 0.5F : 0.0F);
  return static_cast<std::uint8_t>(std::min(255.0F, std::max(0.0F, scaled)));  // NaN gives 0.
}

}  // namespace

Picture::Picture(int width, int height, PixelFormat format)
    : width_(width), height_(height), format_(format) {
  const std::size_t count = index_of(0, height);
  if (format.is_float) {
    values_ = Floats(count);
  } else {
    values_ = Bytes(count);
  }
}

void Picture::set(int x, int y, Color color, double alpha) {
  if (auto* floats = std::get_if<Floats>(&values_)) {
    float* pixel = &(*floats)[index_of(x, y)];
    // No picture format holds a negative, infinite or undefined value.
    const auto bounded = [](double v) {
      return static_cast<float>(std::min(1e38, std::max(0.0, v)));
    };
    pixel[0] = bounded(color.r);
    pixel[1] = bounded(color.g);
    pixel[2] = bounded(color.b);
    if (format_.has_alpha) {
      pixel[3] = bounded(alpha);
    }
    return;
  }
  if (format_.encoding == Encoding::Srgb) {
    color = {srgb_from_linear(color.r), srgb_from_linear(color.g), srgb_from_linear(color.b)};
  }
  std::uint8_t* pixel = &std::get<Bytes>(values_)[index_of(x, y)];
  pixel[0] = to_byte(color.r, format_.rounding);
  pixel[1] = to_byte(color.g, format_.rounding);
  pixel[2] = to_byte(color.b, format_.rounding);
  if (format_.has_alpha) {
    pixel[3] = to_byte(alpha, Rounding::Nearest);
  }
}

Color Picture::stored(int x, int y) const {
  const std::size_t index = index_of(x, y);
  return {value_at(index), value_at(index + 1), value_at(index + 2)};
}

double Picture::alpha(int x, int y) const {
  return format_.has_alpha ? value_at(index_of(x, y) + 3) : 1;
}

std::size_t Picture::index_of(int x, int y) const {
  return static_cast<std::size_t>((std::int64_t{y} * width_ + x) * channels());
}

double Picture::value_at(std::size_t index) const {
  return format_.is_float ? floats()[index] : bytes()[index] / 255.0;
}

}  // namespace nr
