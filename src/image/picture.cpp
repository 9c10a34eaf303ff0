#include "image/picture.h"

#include <algorithm>
#include <cassert>
#include <functional>

namespace nr {
namespace {

Color bounded_color(Color color) {
  return {bounded_light(color.r), bounded_light(color.g), bounded_light(color.b)};
}

/// Follows the specification of the Khronos PBR Neutral tone mapper.
Color neutral_tone(Color light) {
  constexpr double kFresnel = 0.04;
  constexpr double kKnee = 0.8 - kFresnel;
  constexpr double kDesaturation = 0.15;
  const double least = min_component(light);
  const Color lowered =
      light - grey(least <= 2 * kFresnel ? least - least * least / (4 * kFresnel) : kFresnel);
  const double peak = max_component(lowered);
  if (peak <= kKnee) {
    return lowered;
  }
  const double new_peak = 1 - (1 - kKnee) * (1 - kKnee) / (peak + 1 - 2 * kKnee);
  return mix(grey(new_peak), (new_peak / peak) * lowered,
             1 / (kDesaturation * (peak - new_peak) + 1));
}

}  // namespace

Color PixelFormat::shown(Color light) const {
  if (exposure != 0) {
    light = std::exp2(exposure) * light;
  }
  if (tone_map == ToneMap::Neutral) {
    light = neutral_tone(bounded_color(light));
  }
  return encoding == Encoding::Srgb ? srgb_from_linear(light) : light;
}

Picture::Picture(int width, int height, PixelFormat format)
    : width_(width), height_(height), format_(format) {
  const std::size_t count = index_of(0, height);
  if (format.is_float) {
    values_ = Floats(count);
  } else {
    values_ = Bytes(count);
  }
}

void Picture::set_floats(int x, int y, Color color, double alpha) {
  set_unbounded(x, y, bounded_color(color), bounded_light(alpha));
}

void Picture::set_unbounded(int x, int y, Color color, double alpha) {
  float* pixel = &std::get<Floats>(values_)[index_of(x, y)];
  pixel[0] = static_cast<float>(color.r);
  pixel[1] = static_cast<float>(color.g);
  pixel[2] = static_cast<float>(color.b);
  if (format_.has_alpha) {
    pixel[3] = static_cast<float>(alpha);
  }
}

void Picture::relabel(const PixelFormat& format) {
  assert(format.has_alpha == format_.has_alpha && format.is_float == format_.is_float);
  format_ = format;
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

Color Picture::signed_light(int x, int y) const {
  const float* pixel = &floats()[index_of(x, y)];
  const Color color{pixel[0], pixel[1], pixel[2]};
  return bounded_color(color) - bounded_color(-1 * color);
}

double Picture::alpha(int x, int y) const {
  return format_.has_alpha ? std::min(value_at(index_of(x, y) + 3), 1.0) : 1;
}

double Picture::value_at(std::size_t index) const {
  return format_.is_float ? bounded_light(floats()[index]) : bytes()[index] / 255.0;
}

}  // namespace nr
