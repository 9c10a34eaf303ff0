// Picture files to pixels, through stb_image.
#pragma once

#include <filesystem>

#include "image/picture.h"

namespace nr {

/// Reads PNG, JPEG, TGA, BMP, PPM or HDR, told apart by content. HDR and 16-bit files give
/// a picture of floats. Values are kept as stored: nothing is decoded from sRGB.
Picture read_picture(const std::filesystem::path& path);

/// The same for a file's bytes. `path` is only for messages.
Picture decode_picture(std::string_view file, const std::filesystem::path& path);

}  // namespace nr
