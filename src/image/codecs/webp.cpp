#include "image/codecs/webp.h"

#include "base/system/companion.h"
#include "image/codecs/decode.h"

namespace nr {

bool is_webp(std::string_view file) {
  return file.size() >= 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP";
}

Picture decode_webp(std::string_view file, const std::filesystem::path& path) {
  void* entry = companion_symbol("nestray_webp", "nestray_decode_webp");
  if (entry == nullptr) {
    fail_to_decode(path, built_without("WebP", "libwebp-dev"));
  }
  std::optional<Picture> picture;
  const auto make_room = [&](int width, int height, bool has_alpha) -> Picture::Bytes& {
    check_pixel_count(path, width, height);
    return picture.emplace(width, height, PixelFormat{has_alpha}).writable_bytes();
  };
  if (!reinterpret_cast<decltype(&nestray_decode_webp)>(entry)(file, make_room) || !picture) {
    fail_to_decode(path, "it is damaged or cut short, or is an animation");
  }
  return std::move(*picture);
}

}  // namespace nr
