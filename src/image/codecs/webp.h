// Decodes WebP through libwebp, which a companion module holds.
#pragma once

#include <filesystem>
#include <functional>

#include "image/picture.h"

namespace nr {

bool is_webp(std::string_view file);
Picture decode_webp(std::string_view file, const std::filesystem::path& path);

/// This is the module's entry. It asks for room for the picture's rows, from the top, and returns
/// false if the file is damaged or is an animation.
extern "C" bool nestray_decode_webp(
    std::string_view file,
    const std::function<Picture::Bytes&(int width, int height, bool has_alpha)>& make_room);

}  // namespace nr
