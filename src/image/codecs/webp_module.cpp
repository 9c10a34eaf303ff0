#include <webp/decode.h>

#include "image/codecs/webp.h"

namespace nr {

bool nestray_decode_webp(
    std::string_view file,
    const std::function<Picture::Bytes&(int width, int height, bool has_alpha)>& make_room) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
  WebPBitstreamFeatures features;
  if (WebPGetFeatures(bytes, file.size(), &features) != VP8_STATUS_OK) {
    return false;
  }
  const bool has_alpha = features.has_alpha != 0;
  Picture::Bytes& rows = make_room(features.width, features.height, has_alpha);
  const auto decode = has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  return decode(bytes, file.size(), rows.data(), rows.size(),
                features.width * (has_alpha ? 4 : 3)) != nullptr;
}

}  // namespace nr
