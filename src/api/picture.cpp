#include <fmt/format.h>

#include "api/convert.h"
#include "api/states.h"
#include "base/files/write.h"
#include "base/text.h"
#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "image/compare.h"

namespace nestray {
namespace {

nr::Picture stored_for(nr::FileFormat format, const nr::Picture& picture) {
  const bool has_alpha = picture.format().has_alpha && nr::holds_alpha(format);
  const bool is_float = nr::holds_floats(format);
  const bool has_floats = picture.format().is_float;
  if (has_alpha == picture.format().has_alpha && is_float == has_floats) {
    return picture;
  }
  const nr::Encoding encoding = picture.format().encoding;
  nr::Picture copy(picture.width(), picture.height(),
                   {has_alpha, is_float, has_floats ? encoding : nr::Encoding::Linear});
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const nr::Color stored = picture.stored(x, y);
      copy.set(x, y, is_float && !has_floats ? nr::decoded(stored, encoding) : stored,
               picture.alpha(x, y));
    }
  }
  return copy;
}

void check_pixel(const nr::Picture& picture, int x, int y) {
  if (x < 0 || y < 0 || x >= picture.width() || y >= picture.height()) {
    nr::refuse_call(fmt::format("the pixel {} {} is outside the picture, which is {} x {}", x, y,
                                picture.width(), picture.height()));
  }
}

}  // namespace

Picture::Picture(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Picture Picture::load(const std::filesystem::path& path) {
  return detail::Access::picture(nr::guarded([&] { return nr::read_picture(path); }));
}

void Picture::save(const std::filesystem::path& path) const {
  nr::guarded([&] {
    const nr::FileFormat format = nr::file_format_of(path);
    nr::write_file(path, nr::encode_picture(stored_for(format, state_->picture), format));
  });
}

int Picture::width() const {
  return state_->picture.width();
}

int Picture::height() const {
  return state_->picture.height();
}

int Picture::channels() const {
  return state_->picture.channels();
}

std::span<const std::uint8_t> Picture::bytes() const {
  const nr::Picture& picture = state_->picture;
  return picture.format().is_float ? std::span<const std::uint8_t>() : picture.bytes();
}

Color Picture::color(int x, int y) const {
  check_pixel(state_->picture, x, y);
  const nr::Color stored = state_->picture.stored(x, y);
  return {stored.r, stored.g, stored.b};
}

double Picture::alpha(int x, int y) const {
  check_pixel(state_->picture, x, y);
  return state_->picture.alpha(x, y);
}

Comparison compare(const Picture& a, const Picture& b, const Tolerance& tolerance) {
  const nr::Comparison found = nr::compare(detail::Access::pixels(a), detail::Access::pixels(b),
                                           {tolerance.levels, tolerance.stray_percent});
  return {found.is_same,   found.reason,     found.differing_pixels,
          found.max_error, found.mean_error, found.psnr};
}

}  // namespace nestray
