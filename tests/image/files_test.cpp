#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

Picture ramp(const PixelFormat& format) {
  Picture picture(21, 10, format);
  for (int y = 0; y < 10; ++y) {
    for (int x = 0; x < 21; ++x) {
      picture.set(x, y, {x / 40.0, y / 20.0, 0.5}, x / 20.0);
    }
  }
  return picture;
}

Picture round_trip(const Picture& picture, const std::string& name) {
  const Sandbox box;
  return read_picture(box.write(name, encode_picture(picture, file_format_of(name))));
}

}  // namespace

TEST_CASE("image: each format reads back as it was written") {
  for (const char* name : {"a.png", "a.TGA", "a.bmp"}) {
    CHECK(round_trip(ramp({}), name) == ramp({}));
    CHECK(round_trip(ramp({.has_alpha = true}), name) == ramp({.has_alpha = true}));
  }
  CHECK(pixels_differing(round_trip(ramp({}), "a.jpg"), ramp({}), 4) == 0);
  CHECK(pixels_differing(round_trip(ramp({.is_float = true}), "a.hdr"), ramp({}), 2) == 0);
  CHECK_THROWS_WITH(file_format_of("a.gif"), holds("png"));
}

TEST_CASE("image: a PNG file may start its data with an empty chunk") {
  constexpr std::size_t kEndOfHeader = 33;
  std::string file = encode_picture(ramp({}), FileFormat::Png);
  file.insert(kEndOfHeader, std::string("\0\0\0\0IDAT\x35\xAF\x06\x1E", 12));
  CHECK(decode_picture(file, "a.png") == ramp({}));
}

TEST_CASE("image: a TGA file is plain, with its top row first, as the courses' programs need") {
  Picture picture(1, 2);
  picture.set(0, 0, {1, 0, 0});
  const std::string file = encode_picture(picture, FileFormat::Tga);
  CHECK(file[2] == 2);
  CHECK(file.substr(16) == std::string("\x18\x20\0\0\xFF\0\0\0", 8));
}

TEST_CASE("image: values become bytes by the right curve and rounding") {
  const auto bytes_of = [](const PixelFormat& format, Color color) {
    Picture picture(1, 1, format);
    picture.set(0, 0, color);
    return std::vector<int>(picture.bytes().begin(), picture.bytes().end());
  };
  CHECK(bytes_of({.encoding = Encoding::Srgb}, {0.5, 0.18, 0.002}) == std::vector{188, 118, 7});
  CHECK(bytes_of({}, {0.5, 7, -1}) == std::vector{128, 255, 0});
  CHECK(bytes_of({.rounding = Rounding::Truncate}, {0.5, 1, NAN}) == std::vector{127, 255, 0});
}

TEST_CASE("image: a texture gives its texels from near, and their mean from far") {
  Picture stripes(6, 3);
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 6; ++x) {
      stripes.set(x, y, {x % 2 == 0 ? 1.0 : 0.0, y == 0 ? 1.0 : 0.0, 0});
    }
  }
  const Texture texture(stripes, Encoding::Linear);
  CHECK(near(texture.mean({0.5 / 6, 2.5 / 3}, {}, {}), {1, 1, 0}));
  CHECK(near(texture.mean({-4.5 / 6, 0.5 / 3}, {}, {}), {0, 0, 0}));
  CHECK(near(texture.mean({0, 1}, {}, {}), {0.5, 0.5, 0}));
  CHECK(near(texture.mean({0, 1}, {}, {}, {false, false}), {1, 1, 0}));
  CHECK(near(texture.mean({0.3, 0.3}, {9, 0}, {0, 9}), {0.5, 1.0 / 3, 0}, 1e-3));
}

}  // namespace nr::test
