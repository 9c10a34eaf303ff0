// Picture files to pixels, through stb_image.
#pragma once

#include <filesystem>

#include "image/picture.h"

namespace nr {

/// Reads PNG, JPEG, TGA, BMP, binary PPM or HDR, told apart by content. HDR and 16-bit files give
/// a picture of floats. Values are kept as stored: nothing is decoded from sRGB.
Picture read_picture(const std::filesystem::path& path);

}  // namespace nr
