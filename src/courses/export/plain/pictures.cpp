#include "courses/export/plain/pictures.h"

#include <fmt/format.h>

#include "exports/average.h"
#include "image/codecs/encode.h"

namespace nr {
namespace {

bool fits_bytes(Color color) {
  constexpr double kHalfLevel = 0.5 / 255;
  return std::min({color.r, color.g, color.b}) >= -kHalfLevel &&
         std::max({color.r, color.g, color.b}) <= 1 + kHalfLevel;
}

/// Three bytes to a pixel, with no gamma. `noun` is what a warning calls the picture.
template <class ColorAt>
std::string picture_bytes(Picture picture, ColorAt color_at, std::string_view noun, const Span& at,
                          const Translation& translation) {
  bool is_clipped = false;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Color color = color_at(x, y);
      is_clipped |= !fits_bytes(color);
      picture.set(x, y, color);
    }
  }
  if (is_clipped) {
    translation.losses.note(
        at,
        fmt::format("reads pictures of bytes, so this {} is clipped to colours from 0 to 1", noun));
  }
  const std::string name = "picture" + std::string(translation.target.picture_ending);
  return encode_picture(picture, file_format_of(name));
}

}  // namespace

std::string texture_bytes(const Phong& phong, const Span& at, const Translation& translation) {
  const Texture& texture = *phong.texture;
  const auto color_at = [&](int x, int y) { return diffuse_under(texture.texel(x, y), phong); };
  return picture_bytes({texture.width(), texture.height()}, color_at, "texture", at, translation);
}

std::string add_cube_map(const CubeMap& cube_map, const Span& at, const Translation& translation) {
  std::vector<ExportedFile> members;
  for (std::size_t i = 0; i < kCubeFaces.size(); ++i) {
    const Picture& face = cube_map.faces[i];
    const auto color_at = [&](int x, int y) { return face.light(x, y, cube_map.encoding); };
    members.push_back(
        {std::string(kCubeFaces[i]).append(translation.target.picture_ending),
         picture_bytes({face.width(), face.height()}, color_at, "cube map", at, translation)});
  }
  // With the format in its name, the folder never mixes with an earlier export's other faces.
  const std::string label = "sky-" + std::string(translation.target.picture_ending.substr(1));
  return translation.files.add_folder(label, std::move(members));
}

Color mean_sky(const CubeMap& cube_map) {
  Color sum;
  for (const Picture& face : cube_map.faces) {
    const double share = 1 / (6.0 * face.width() * face.height());
    for (int y = 0; y < face.height(); ++y) {
      for (int x = 0; x < face.width(); ++x) {
        sum += share * face.light(x, y, cube_map.encoding);
      }
    }
  }
  return sum;
}

}  // namespace nr
