#include "formats/mtl/maps.h"

#include "image/codecs/decode.h"

namespace nr {
namespace {

std::shared_ptr<const Texture> opacity_in(const Picture& picture, bool may_use_grey) {
  bool uses_alpha = false;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      uses_alpha |= picture.alpha(x, y) < 1;
    }
  }
  if (!uses_alpha) {
    return may_use_grey ? std::make_shared<const Texture>(picture, Encoding::Linear) : nullptr;
  }
  Picture alpha(picture.width(), picture.height());
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      alpha.set(x, y, grey(picture.alpha(x, y)));
    }
  }
  return std::make_shared<const Texture>(alpha, Encoding::Linear);
}

Color mean_color(const Picture& picture) {
  Color sum;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      sum += picture.stored(x, y);
    }
  }
  return (1.0 / picture.width() / picture.height()) * sum;
}

}  // namespace

template <class Read>
auto MtlMaps::read_map(const MtlMap* map, Read read) -> decltype(read(std::filesystem::path())) {
  if (map == nullptr) {
    return {};
  }
  try {
    if (const auto path = files_.find(map->path, map->place, Severity::Warning, warnings_)) {
      files_.remember(*path);
      return read(*path);
    }
  } catch (const Failure& failure) {
    warnings_.warning(map->place, failure.reason());
  }
  return {};
}

std::shared_ptr<const Texture> MtlMaps::colors(const MtlMap* map) {
  return read_map(
      map, [&](const std::filesystem::path& path) { return files_.read_texture(path, encoding_); });
}

std::shared_ptr<const Texture> MtlMaps::opacity(const MtlMap* map, bool is_also_color) {
  return read_map(map, [&](const std::filesystem::path& path) {
    const auto [known, is_new] = opacities_.try_emplace({path, is_also_color});
    if (is_new) {
      known->second = opacity_in(read_picture(path, PictureHolds::Numbers), !is_also_color);
    }
    return known->second;
  });
}

std::optional<Color> MtlMaps::mean(const MtlMap* map) {
  return read_map(map, [&](const std::filesystem::path& path) {
    const auto [known, is_new] = means_.try_emplace(path);
    if (is_new) {
      known->second = mean_color(read_picture(path, PictureHolds::Numbers));
    }
    return known->second;
  });
}

}  // namespace nr
