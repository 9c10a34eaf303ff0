#include "export/pictures.h"

#include "image/encode.h"

namespace nr {
namespace {

Color diffuse_under(Color texel, const Phong& phong) {
  return (grey(phong.mapping.base) + phong.mapping.gain * texel) * phong.diffuse;
}

/// Three bytes to a pixel, with no gamma.
template <class ColorAt>
std::string picture_bytes(int width, int height, ColorAt color_at, const Dialect& dialect) {
  Picture picture(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      picture.set(x, y, color_at(x, y));
    }
  }
  return encode_picture(picture, file_format_of("picture" + std::string(dialect.picture_ending)));
}

}  // namespace

Color mean_diffuse(const Phong& phong) {
  // A footprint far wider than the picture reads the last level of its mip map.
  constexpr double kWide = 1e6;
  return phong.texture ? diffuse_under(phong.texture->mean({}, {kWide, 0}, {0, kWide}), phong)
                       : phong.diffuse;
}

std::string texture_bytes(const Phong& phong, const Dialect& dialect) {
  const Texture& texture = *phong.texture;
  const auto color_at = [&](int x, int y) { return diffuse_under(texture.texel(x, y), phong); };
  return picture_bytes(texture.width(), texture.height(), color_at, dialect);
}

std::string add_cube_map(const CubeMap& cube_map, const Translation& translation) {
  std::vector<ExportedFile> members;
  for (std::size_t i = 0; i < kCubeFaces.size(); ++i) {
    const Picture& face = cube_map.faces[i];
    const auto color_at = [&](int x, int y) {
      return decoded(face.stored(x, y), cube_map.encoding);
    };
    members.push_back({std::string(kCubeFaces[i]).append(translation.target.picture_ending),
                       picture_bytes(face.width(), face.height(), color_at, translation.target)});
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
        sum += share * decoded(face.stored(x, y), cube_map.encoding);
      }
    }
  }
  return sum;
}

}  // namespace nr
