// Pictures whose files say how to show them.
#include <cmath>

#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

std::string high_bytes_first(std::size_t value, int count) {
  std::string bytes;
  for (int i = count - 1; i >= 0; --i) {
    bytes += static_cast<char>(value >> (8 * i));
  }
  return bytes;
}

std::string words_of_32_bits(std::initializer_list<std::size_t> values) {
  std::string bytes;
  for (const std::size_t value : values) {
    bytes += high_bytes_first(value, 4);
  }
  return bytes;
}

/// The decoder checks no CRC, so it is left 0.
std::string with_png_chunk(std::string file, const std::string& type, const std::string& data) {
  constexpr std::size_t kEndOfHeader = 33;
  return file.insert(kEndOfHeader,
                     high_bytes_first(data.size(), 4) + type + data + high_bytes_first(0, 4));
}

std::string with_jpeg_segment(std::string file, char marker, const std::string& data) {
  return file.insert(2, std::string{'\xFF', marker} + high_bytes_first(data.size() + 2, 2) + data);
}

/// A TIFF header, and a directory of one entry.
std::string exif_of(std::size_t orientation) {
  return "MM" + high_bytes_first(42, 2) + high_bytes_first(8, 4) + high_bytes_first(1, 2) +
         words_of_32_bits({0x01120003, 1, orientation << 16U, 0});
}

/// It has no curve, and its first channel is sRGB's green, and its second sRGB's red.
std::string linear_grb_profile() {
  const auto xyz = [](double x, double y, double z) {
    const auto fixed = [](double value) { return static_cast<std::size_t>(value * 65536); };
    return "XYZ " + words_of_32_bits({0, fixed(x), fixed(y), fixed(z)});
  };
  std::string profile = words_of_32_bits({276, 0, 0x02100000}) + "mntrRGB XYZ ";
  profile.resize(36);
  profile += "acsp";
  profile.resize(128);
  return profile + words_of_32_bits({6}) + "rXYZ" + words_of_32_bits({204, 20}) + "gXYZ" +
         words_of_32_bits({224, 20}) + "bXYZ" + words_of_32_bits({244, 20}) + "rTRC" +
         words_of_32_bits({264, 12}) + "gTRC" + words_of_32_bits({264, 12}) + "bTRC" +
         words_of_32_bits({264, 12}) + xyz(0.3851, 0.7169, 0.0971) + xyz(0.4361, 0.2225, 0.0139) +
         xyz(0.1431, 0.0606, 0.7141) + "curv" + words_of_32_bits({0, 0});
}

/// A zlib stream of one block, which is not compressed.
std::string zlib_stream_of(const std::string& bytes) {
  std::size_t sum = 1;
  std::size_t sum_of_sums = 0;
  for (const char byte : bytes) {
    sum = (sum + static_cast<unsigned char>(byte)) % 65521;
    sum_of_sums = (sum_of_sums + sum) % 65521;
  }
  const std::string size{static_cast<char>(bytes.size()), static_cast<char>(bytes.size() >> 8U)};
  return "\x78\x01\x01" + size + static_cast<char>(~size[0]) + static_cast<char>(~size[1]) + bytes +
         high_bytes_first(sum_of_sums << 16U | sum, 4);
}

/// Each letter is a square of its own grey.
Picture lettered(const std::vector<std::string>& rows) {
  constexpr int kSide = 8;
  Picture picture(kSide * static_cast<int>(rows[0].size()), kSide * static_cast<int>(rows.size()));
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const char letter =
          rows[static_cast<std::size_t>(y / kSide)][static_cast<std::size_t>(x / kSide)];
      picture.set(x, y, grey((letter - 'a') / 5.0));
    }
  }
  return picture;
}

std::string file_of_one_color(Color color, FileFormat format) {
  Picture picture(1, 1);
  picture.set(0, 0, color);
  return encode_picture(picture, format);
}

Color color_shown_by(const std::string& file) {
  return decode_picture(file, "a").stored(0, 0);
}

}  // namespace

TEST_CASE("image: a photo is turned upright by its Exif orientation") {
  const auto [orientation, rows] =
      GENERATE(table<std::size_t, std::vector<std::string>>({{1, {"abc", "def"}},
                                                             {2, {"cba", "fed"}},
                                                             {3, {"fed", "cba"}},
                                                             {4, {"def", "abc"}},
                                                             {5, {"ad", "be", "cf"}},
                                                             {6, {"da", "eb", "fc"}},
                                                             {7, {"fc", "eb", "da"}},
                                                             {8, {"cf", "be", "ad"}},
                                                             {9, {"abc", "def"}}}));
  const Picture stored = lettered({"abc", "def"});
  const std::string exif = exif_of(orientation);
  const Picture jpeg = decode_picture(with_jpeg_segment(encode_picture(stored, FileFormat::Jpeg),
                                                        '\xE1', std::string("Exif\0\0", 6) + exif),
                                      "a.jpg");
  REQUIRE(jpeg.width() == lettered(rows).width());
  CHECK(pixels_differing(jpeg, lettered(rows), 2) == 0);
  CHECK(decode_picture(with_png_chunk(encode_picture(stored, FileFormat::Png), "eXIf", exif),
                       "a.png") == lettered(rows));
}

TEST_CASE("image: a TGA file may start at any corner") {
  const auto [descriptor, rows] = GENERATE(table<int, std::vector<std::string>>(
      {{0x20, {"ab", "cd"}}, {0x30, {"ba", "dc"}}, {0x00, {"cd", "ab"}}, {0x10, {"dc", "ba"}}}));
  std::string file = encode_picture(lettered({"ab", "cd"}), FileFormat::Tga);
  file[17] = static_cast<char>(descriptor);
  CHECK(decode_picture(file, "a.tga") == lettered(rows));
}

TEST_CASE("image: a TGA pixel's fourth byte is alpha only if the header says so") {
  Picture clear(1, 1, {.has_alpha = true});
  clear.set(0, 0, {1, 0, 0}, 0);
  std::string file = encode_picture(clear, FileFormat::Tga);
  CHECK(decode_picture(file, "a.tga").alpha(0, 0) == 0);
  file[17] = 0x20;
  CHECK(decode_picture(file, "a.tga").alpha(0, 0) == 1);
  CHECK(near(color_shown_by(file), {1, 0, 0}));
}

TEST_CASE("image: a PNG file's gamma is applied, unless it is a display's or sRGB overrules it") {
  const Color stored{0.2, 0.4, 0.8};
  const std::string plain = file_of_one_color(stored, FileFormat::Png);
  const std::string linear = with_png_chunk(plain, "gAMA", words_of_32_bits({100'000}));
  CHECK(near(color_shown_by(linear),
             {std::pow(0.2, 1 / 2.2), std::pow(0.4, 1 / 2.2), std::pow(0.8, 1 / 2.2)}, 0.005));
  CHECK(near(decode_picture(linear, "a.png", PictureHolds::Numbers).stored(0, 0), stored));
  CHECK(near(color_shown_by(with_png_chunk(linear, "sRGB", std::string(1, '\0'))), stored));
  CHECK(near(color_shown_by(with_png_chunk(plain, "gAMA", words_of_32_bits({45'455}))), stored));
  CHECK(near(color_shown_by(with_png_chunk(plain, "gAMA", words_of_32_bits({0}))), stored));
}

TEST_CASE("image: a PNG file's primaries are applied") {
  const std::string grb = words_of_32_bits({31270, 32900, 30000, 60000, 64000, 33000, 15000, 6000});
  const std::string plain = file_of_one_color({0.2, 0.4, 0.8}, FileFormat::Png);
  CHECK(near(color_shown_by(with_png_chunk(plain, "cHRM", grb)), {0.4, 0.2, 0.8}, 0.005));
}

TEST_CASE("image: an ICC profile is applied, and a damaged one is left out") {
  const Color stored{0.2, 0.4, 0.8};
  const Color shown{0.665, 0.485, 0.906};
  const std::string profile = linear_grb_profile();
  const auto png_with = [&](const std::string& bytes) {
    return with_png_chunk(file_of_one_color(stored, FileFormat::Png), "iCCP",
                          std::string("a\0\0", 3) + zlib_stream_of(bytes));
  };
  CHECK(near(color_shown_by(png_with(profile)), shown, 0.005));
  CHECK(near(color_shown_by(png_with(profile.substr(0, 150))), stored));

  const std::string header("ICC_PROFILE\0", 12);
  std::string jpeg = file_of_one_color(stored, FileFormat::Jpeg);
  jpeg = with_jpeg_segment(jpeg, '\xE2', header + "\1\2" + profile.substr(0, 100));
  jpeg = with_jpeg_segment(jpeg, '\xE2', header + "\2\2" + profile.substr(100));
  CHECK(near(color_shown_by(jpeg), shown, 0.02));
}

TEST_CASE("image: a photo on its side equals the upright one, as a texture and in diff") {
  const Sandbox box;
  box.write("upright.png", encode_picture(lettered({"da", "eb", "fc"}), FileFormat::Png));
  box.write("photo.png", with_png_chunk(encode_picture(lettered({"abc", "def"}), FileFormat::Png),
                                        "eXIf", exif_of(6)));
  CHECK(box.nestray("diff upright.png photo.png").status == 0);
  const auto box_with = [&](const std::string& name) {
    return picture_of(scene_of("Material { texture " + name + " } Box { }", {}, box / "s.txt"));
  };
  CHECK(box_with("photo.png") == box_with("upright.png"));
}

}  // namespace nr::test
