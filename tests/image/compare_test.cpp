#include "image/compare.h"

#include <functional>

#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "support/catch.h"

namespace nr::test {
namespace {

Picture drawn(int side, const std::function<bool(int, int)>& is_white) {
  Picture picture(side, side);
  for (int i = 0; i < side * side; ++i) {
    picture.set(i % side, i / side, grey(is_white(i % side, i / side) ? 1 : 0));
  }
  return picture;
}

Picture disc(double radius) {
  return drawn(512, [=](int x, int y) { return std::hypot(x - 256, y - 256) < radius; });
}

}  // namespace

TEST_CASE("image: no tolerance forgives one pixel that is NaN or infinite") {
  const double value = GENERATE(NAN, INFINITY, -INFINITY);
  const Tolerance tolerance =
      GENERATE(Tolerance{}, Tolerance{1000, 100}, Tolerance{.is_statistical = true});
  const Picture black(40, 40, {.is_float = GENERATE(true, false)});
  Picture spoilt(40, 40, {.is_float = true, .is_always_linear = true});
  spoilt.set_unbounded(7, 2, {0, value, 0});
  const Comparison comparison = compare(black, spoilt, tolerance);
  CHECK_FALSE(comparison.is_same);
  CHECK(comparison.reason == "1 pixel became NaN or infinite, first at (7, 2)");
  CHECK(comparison.mean_error == Approx(255.0 / 4800));
  CHECK_THAT(compare(spoilt, black, tolerance).reason, holds("1 pixel stopped being NaN"));
  CHECK(compare(spoilt, spoilt, tolerance).is_same);
  const Color hot = heat_map(black, spoilt, tolerance).stored(7, 2);
  CHECK((hot.r == 1 && hot.g == 0));
}

TEST_CASE("image: negative floats differ from one another, and are black beside bytes") {
  Picture a(2, 2, {.is_float = true});
  Picture b = a;
  a.set_unbounded(1, 0, grey(-1));
  b.set_unbounded(1, 0, grey(-0.5));
  CHECK(compare(a, b, {}).max_error == 127.5);
  CHECK(compare(a, Picture(2, 2), {}).is_same);
}

TEST_CASE("image: a comparison's figures are those worked out by hand") {
  const Picture a(10, 10);
  Picture b(10, 10);
  b.set(7, 2, {30 / 255.0, 0, 0});
  b.set(1, 1, {0, 2 / 255.0, 0});
  const Comparison comparison = compare(a, b, {2, 0});
  CHECK_FALSE(comparison.is_same);
  CHECK(comparison.differing_pixels == 1);
  CHECK(comparison.max_error == 30);
  CHECK(comparison.worst == Pixel{7, 2});
  CHECK(comparison.mean_error == Approx(32.0 / 300));
  CHECK(comparison.psnr == Approx(10 * std::log10(65025 / (904.0 / 300))));
  CHECK(compare(a, b, {}).differing_pixels == 2);
  CHECK(compare(a, b, {30, 0}).is_same);
  CHECK(compare(a, b, {2, 1}).is_same);
  CHECK_FALSE(compare(a, b, {0, 1.9}).is_same);
}

TEST_CASE("image: strays are forgiven when scattered or on an edge, and a lost object never is") {
  const Tolerance loose{2, 5};
  const Picture nothing(512, 512);
  CHECK(compare(nothing, drawn(512, [](int x, int y) { return x % 20 < 2 && y % 20 < 2; }), loose)
            .is_same);
  CHECK(compare(disc(100), disc(101), loose).is_same);
  CHECK_FALSE(compare(disc(100), disc(101), {2, 0.1}).is_same);
  CHECK_FALSE(compare(disc(27), nothing, loose).is_same);
  CHECK_FALSE(
      compare(nothing, drawn(512, [](int x, int y) { return x < 3 && y < 3; }), loose).is_same);
  CHECK_FALSE(
      compare(drawn(512, [](int x, int y) { return x == y && x < 40; }), nothing, loose).is_same);
  const auto horizon = [](int row, bool has_wire) {
    return drawn(512, [=](int x, int y) { return y >= row || (has_wire && y == 98 && x < 40); });
  };
  CHECK(compare(horizon(100, false), horizon(102, false), loose).is_same);
  CHECK_FALSE(compare(horizon(100, true), horizon(100, false), loose).is_same);
  CHECK_FALSE(compare(Picture(4, 9), Picture(9, 4), {255, 100}).is_same);
}

TEST_CASE("image: a moved edge explains only blends of the colours around it, in both pictures") {
  const Tolerance strict{2, 5, true};
  const Encoding encoding = GENERATE(Encoding::Linear, Encoding::Srgb);
  const auto rows = [&](Color above, Color line, Color below) {
    Picture picture(40, 40, {.encoding = encoding});
    for (int i = 0; i < 1600; ++i) {
      const Color beside = i / 40 < 20 ? above : below;
      picture.set(i % 40, i / 40, i / 40 == 20 ? line : beside);
    }
    return picture;
  };
  const auto is_forgiven = [&](const Picture& a, const Picture& b) {
    CHECK(compare(a, b, strict).is_same == compare(b, a, strict).is_same);
    return compare(a, b, strict).is_same;
  };
  const Color red{1, 0, 0};
  const Color green{0, 1, 0};
  CHECK(is_forgiven(rows(red, red, green), rows(red, {0.5, 0.5, 0}, green)));
  CHECK(is_forgiven(disc(100), disc(100.7)));
  CHECK_FALSE(is_forgiven(disc(100), disc(101.9)));
  CHECK_FALSE(is_forgiven(rows({}, red, {}), rows({}, green, {})));
  CHECK_FALSE(is_forgiven(rows({}, red, {}), rows({}, 0.7 * red, {})));
  // Along an edge a line may be shaded otherwise, but no blend of grey and black is pink.
  CHECK(is_forgiven(rows({}, grey(0.8), grey(0.8)), rows({}, grey(0.9), grey(0.8))));
  CHECK_FALSE(is_forgiven(rows({}, grey(0.8), grey(0.8)), rows({}, {0.8, 0.62, 0.8}, grey(0.8))));
  CHECK_FALSE(is_forgiven(rows({}, red, grey(1)), rows({}, {}, grey(1))));
  CHECK_FALSE(
      is_forgiven(drawn(99, [](int x, int y) { return x == 9 && y == 9; }), Picture(99, 99)));
}

TEST_CASE("image: differing pixels are grouped into boxes, the largest first") {
  const Picture blots = drawn(99, [](int x, int y) {
    return (x < 2 && y < 2) || (x >= 50 && x < 70 && y >= 80 && x != 60);
  });
  const std::vector<Patch> patches = compare(Picture(99, 99), blots, {}).patches;
  REQUIRE(patches.size() == 2);
  CHECK((patches[0].corner == Pixel{50, 80} && patches[0].width == 20 && patches[0].height == 19));
  CHECK(patches[1].pixels.size() == 4);
  CHECK(heat_map(Picture(99, 99), blots, {}).stored(0, 0) == Color{1, 0, 0});
}

TEST_CASE("image: alpha counts, but the colour of an invisible pixel does not") {
  Picture a(1, 1, {.has_alpha = true});
  Picture b = a;
  b.set(0, 0, grey(1), 0);
  CHECK(compare(a, b, {}).is_same);
  CHECK(compare(a, Picture(1, 1), {}).max_error == 255);
  // One channel of four is wholly wrong.
  CHECK(compare(a, Picture(1, 1), {}).mean_error == Approx(255.0 / 4));
  CHECK(compare(a, Picture(1, 1), {}).psnr == Approx(10 * std::log10(4.0)));
}

TEST_CASE("image: every kind of PPM file reads alike, and one cut short is refused") {
  using namespace std::string_literals;
  const Picture expected = drawn(2, [](int x, int y) { return x == 1 && y == 0; });
  const std::string file =
      GENERATE("P3\r\n# made by hand\r\n2 2\r\n255\r\n0 0 0 255 255 255\r\n0 0 0 0 0 0"s,
               "P2 2 2 15 0 15 0 0"s, "P5 2 2 255\n\0\xFF\0\0"s,
               "P5 2 2 1000\n\0\0\x03\xE8\0\0\0\0"s, "P6 2 2 255 \0\0\0\xFF\xFF\xFF\0\0\0\0\0\0"s);
  CHECK(compare(decode_picture(file, "f"), expected, {}).is_same);
  CHECK_THROWS_WITH(decode_picture(file.substr(0, file.size() - 1), "f"), holds("cut short"));
}

TEST_CASE("image: a run-length coded BMP file reads") {
  using namespace std::string_literals;
  std::string file = "BM" + std::string(52, '\0') + "\0\0\0\0\xFF\xFF\xFF\0"s;
  file[10] = 62;
  file[14] = 40;
  file[18] = file[22] = 3;
  const bool has_half_bytes = GENERATE(false, true);
  file[30] = has_half_bytes ? 2 : 1;
  // From the bottom: a run of three, then three spelt out, then a jump to the last pixel.
  file += has_half_bytes ? "\3\x11\0\0\0\3\x01\0"s : "\3\1\0\0\0\3\0\1\0\0"s;
  file += "\0\0\0\2\2\0\1"s + (has_half_bytes ? "\x10" : "\1") + "\0\1"s;
  CHECK(decode_picture(file, "f") == drawn(3, [](int x, int y) { return y == 2 || x + y == 2; }));
  CHECK_THROWS(decode_picture(file.substr(0, file.size() - 2), "f"));
}

TEST_CASE("image: a file of any size reads whole, and is refused when cut short") {
  const FileFormat format = GENERATE(FileFormat::Png, FileFormat::Tga, FileFormat::Bmp,
                                     FileFormat::Jpeg, FileFormat::Hdr);
  for (int width = 1; width < 100; ++width) {
    const std::string file =
        encode_picture(Picture(width, 2, {.is_float = format == FileFormat::Hdr}), format);
    CAPTURE(static_cast<int>(format), width);
    REQUIRE(decode_picture(file, "f").width() == width);
    REQUIRE_THROWS(decode_picture(file.substr(0, file.size() - 5), "f"));
  }
}

}  // namespace nr::test
