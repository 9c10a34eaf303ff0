// EXR and PFM files, exposure and tone mapping.
//
// OpenEXR 3.1 wrote the EXR files in floats/, which are 24 x 40, and ImageMagick 6 the PFM files,
// which are 4 x 3. The pixel at x, y is (x / 4, y / 8, 0.5), and a grey one is the red of that.

#include "base/files/read.h"
#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "image/compare.h"
#include "image/cube_map.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

using namespace std::string_literals;

std::string float_file(const std::string& name) {
  return read_bytes(in_project("tests/image/floats/" + name));
}

Picture float_picture(const std::string& name) {
  return decode_picture(float_file(name), name);
}

int pixels_off_ramp(const Picture& picture, bool is_grey = false) {
  int count = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Color wanted = is_grey ? grey(x / 4.0) : Color{x / 4.0, y / 8.0, 0.5};
      count += near(picture.stored(x, y), wanted, 1e-4) ? 0 : 1;
    }
  }
  return count;
}

/// Returns an EXR file with other bytes at the start of an attribute's value.
std::string with_attribute(std::string file, const std::string& name_and_type,
                           const std::string& value) {
  return file.replace(file.find(name_and_type) + name_and_type.size() + 5, value.size(), value);
}

}  // namespace

TEST_CASE("image: a file's NaN and negative values are kept, and are no light") {
  // These are the big-endian floats NaN, -1 and 2.
  const Picture pfm = decode_picture("PF 1 1 1\n\x7F\xC0\0\0\xBF\x80\0\0\x40\0\0\0"s, "a.pfm");
  CHECK(std::isnan(pfm.floats()[0]));
  CHECK(pfm.floats()[1] == -1);
  CHECK(near(pfm.stored(0, 0), {0, 0, 2}));
  CHECK(
      near(decode_picture(encode_picture(pfm, FileFormat::Hdr), "a.hdr").stored(0, 0), {0, 0, 2}));

  // The file ends with the last pixel's red, as a half.
  std::string exr = float_file("plain.exr");
  exr.replace(exr.size() - 2, 2, "\0\x7E"s);
  CHECK(non_finite_pixels(decode_picture(exr, "a.exr")) == std::vector<Pixel>{{23, 39}});
}

TEST_CASE("image: EXR files of OpenEXR's own are read, however they are laid out") {
  const std::string name =
      GENERATE("plain", "rle", "zips", "piz", "float", "bottom-first", "mipmap", "grey");
  INFO(name);
  const Picture picture = float_picture(name + ".exr");
  REQUIRE((picture.width() == 24 && picture.height() == 40 && picture.channels() == 3));
  CHECK(pixels_off_ramp(picture, name == "grey") == 0);
}

TEST_CASE("image: an EXR file's colours are multiplied by their alpha") {
  const Picture picture = float_picture("alpha.exr");
  CHECK(picture.alpha(3, 5) == 0.25);
  CHECK(pixels_off_ramp(picture) == 0);

  Picture pixel(1, 1, {.has_alpha = true, .is_float = true});
  pixel.set(0, 0, {8, 2, 1}, 0.25);
  const Sandbox box;
  box.write("a.exr", encode_picture(pixel, FileFormat::Exr));
  // The planes are green, blue, red and alpha.
  CHECK(box.shell("ffmpeg -v error -i a.exr -f rawvideo -pix_fmt gbrapf32le - | od -An -f | xargs")
            .out == "0.5 0.25 2 0.25\n");
}

TEST_CASE("image: an EXR file shows its display window, wherever its data lie") {
  // The data start at -2, 13, and the display window runs from 0, 10 to 29, 29.
  const Picture picture = float_picture("window.exr");
  REQUIRE((picture.width() == 30 && picture.height() == 20));
  CHECK(picture.stored(0, 3) == Color{0.5, 0, 0.5});
  CHECK(picture.stored(21, 19) == Color{5.75, 2, 0.5});
  CHECK(picture.stored(0, 2) == Color{});
  CHECK(picture.stored(22, 19) == Color{});
}

TEST_CASE("image: an EXR file that cannot be read says why") {
  CHECK_THROWS_WITH(float_picture("dwaa.exr"), holds("compressed with DWAA"));
  CHECK_THROWS_WITH(float_picture("pxr24.exr"), holds("compressed with PXR24"));
  CHECK_THROWS_WITH(float_picture("two.exr"), holds("multi-part"));
  CHECK_THROWS_WITH(float_picture("layers.exr"), holds("'main.B'"));
  const std::string tiled = float_file("mipmap.exr");
  const auto corner = [](const std::string& side) { return std::string(8, '\0') + side + side; };
  CHECK_THROWS_WITH(
      decode_picture(with_attribute(tiled, "dataWindow\0box2i"s, corner("\0\0\1\0"s)), "a"),
      holds("--max-texture-pixels"));
  CHECK_THROWS_WITH(
      decode_picture(with_attribute(tiled, "dataWindow\0box2i"s, corner("\0\x10\0\0"s)), "a"),
      holds("damaged"));
  CHECK_THROWS_WITH(decode_picture(with_attribute(tiled, "tiles\0tiledesc"s, "\0"s), "a"),
                    holds("damaged"));
}

TEST_CASE("image: an EXR or a PFM file that is cut short anywhere is refused") {
  const std::string file = float_file(GENERATE("float.exr", "piz.exr", "big.pfm"));
  for (std::size_t size = 4; size < file.size(); size += 7) {
    CHECK_THROWS_WITH(decode_picture(file.substr(0, size), "a"), holds("cut short"));
  }
}

TEST_CASE("image: PFM files are read in either byte order, in colour or grey") {
  const std::string name = GENERATE("little", "big", "grey");
  const Picture picture = float_picture(name + ".pfm");
  REQUIRE((picture.width() == 4 && picture.height() == 3));
  CHECK(pixels_off_ramp(picture, name == "grey") == 0);
}

TEST_CASE("image: a PFM file's header may have a scale, a comment and Windows' line ends") {
  const std::string two = "\x40\0\0\0"s;
  CHECK(decode_picture("Pf\n1 1\n2.5\n" + two, "a").stored(0, 0) == grey(5));
  CHECK(decode_picture("Pf\r\n# by hand\r\n1\r\n1\r\n1\r\n" + two, "a").stored(0, 0) == grey(2));
  CHECK_THROWS_WITH(decode_picture("Pf\n1 1\n0\n" + two, "a"), holds("header is damaged"));
  CHECK_THROWS_WITH(decode_picture("Pf\n1 1\n1\n" + two + two, "a"), holds("4 bytes, not 8"));
  CHECK_THROWS_WITH(decode_picture("PF\n99999 99999\n1\n" + two, "a"),
                    holds("--max-texture-pixels"));
}

TEST_CASE("image: PFM and EXR files are written with their rows and channels in order") {
  Picture picture(1, 2, {.is_float = true});
  picture.set(0, 0, {1, 2, 0});
  picture.set(0, 1, {0, 0, 0.5});
  CHECK(encode_picture(picture, FileFormat::Pfm) ==
        "PF\n1 2\n-1.0\n\0\0\0\0\0\0\0\0\0\0\0\x3F\0\0\x80\x3F\0\0\0\x40\0\0\0\0"s);
  const Sandbox box;
  box.write("a.exr", encode_picture(picture, FileFormat::Exr));
  CHECK(box.shell("ffmpeg -v error -i a.exr -f rawvideo -pix_fmt gbrpf32le - | od -An -f | xargs")
            .out == "2 0 0 0.5 1 0\n");
}

TEST_CASE("image: textures and cube maps decode a 16-bit file from sRGB, and no file of light") {
  const auto check_seen = [](const std::string& file, Color wanted) {
    const Picture picture = decode_picture(file, "a");
    CHECK(near(Texture(picture, Encoding::Srgb).mean({}, {}, {}), wanted, 1e-4));
    CHECK(near(CubeMap{std::vector(6, picture), Encoding::Srgb}.toward({1, 0, 0}), wanted, 1e-4));
  };
  Picture light(1, 1, {.is_float = true});
  light.set(0, 0, {4, 0.5, 1});
  for (const FileFormat format : {FileFormat::Hdr, FileFormat::Exr, FileFormat::Pfm}) {
    check_seen(encode_picture(light, format), {4, 0.5, 1});
  }
  check_seen("P2 1 1 1000 500\n", grey(0.21404));
}

TEST_CASE("image: the neutral tone map gives the values of Khronos's formula") {
  const PixelFormat neutral{.tone_map = ToneMap::Neutral};
  CHECK(near(neutral.shown({0.54, 0.3, 0.1}), {0.5, 0.26, 0.06}));
  CHECK(near(neutral.shown({0.5, 0.04, 0.2}), {0.47, 0.01, 0.17}));
  CHECK(near(neutral.shown(grey(1.04)), grey(0.88)));
  CHECK(near(neutral.shown({4, 1, 0.5}), {0.983256, 0.468299, 0.382473}, 1e-5));
  CHECK(near(neutral.shown({kInfinity, -1, NAN}), grey(1)));
}

TEST_CASE("image: exposure comes before the tone map, and that before the encoding") {
  const PixelFormat format{
      .encoding = Encoding::Srgb, .exposure = -2, .tone_map = ToneMap::Neutral};
  CHECK(near(format.shown(grey(4.16)), grey(0.945277), 1e-5));
}

}  // namespace nr::test
