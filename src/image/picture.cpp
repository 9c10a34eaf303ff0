#include "image/picture.h"

#include <algorithm>
#include <functional>

namespace nr {

Picture::Picture(int width, int height, PixelFormat format)
    : width_(width), height_(height), format_(format) {
  const std::size_t count = index_of(0, height);
  if (format.is_float) {
    values_ = Floats(count);
  } else {
    values_ = Bytes(count);
  }
}

void Picture::set_floats(std::size_t index, Color color, double alpha) {
  // No picture format holds a negative, infinite or undefined value.
  const auto bounded = [](double v) {
    return static_cast<float>(std::min(1e38, std::max(0.0, v)));
  };
  float* pixel = &std::get<Floats>(values_)[index];
  pixel[0] = bounded(color.r);
  pixel[1] = bounded(color.g);
  pixel[2] = bounded(color.b);
  if (format_.has_alpha) {
    pixel[3] = bounded(alpha);
  }
}

bool Picture::add(const Picture& other) {
  if (width_ != other.width_ || height_ != other.height_ || channels() != other.channels() ||
      values_.index() != other.values_.index()) {
    return false;
  }
  std::visit(
      [&]<class Values>(Values& values) {
        std::transform(values.begin(), values.end(), std::get<Values>(other.values_).begin(),
                       values.begin(), std::plus<>());
      },
      values_);
  return true;
}

Color Picture::stored(int x, int y) const {
  const std::size_t index = index_of(x, y);
  return {value_at(index), value_at(index + 1), value_at(index + 2)};
}

double Picture::alpha(int x, int y) const {
  return format_.has_alpha ? value_at(index_of(x, y) + 3) : 1;
}

double Picture::value_at(std::size_t index) const {
  return format_.is_float ? floats()[index] : bytes()[index] / 255.0;
}

}  // namespace nr
