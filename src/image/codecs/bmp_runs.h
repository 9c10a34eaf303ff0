// Run-length coded BMP files, which stb_image does not read, and which ImageMagick writes for any
// picture of few colours.
#pragma once

#include <optional>
#include <string_view>

#include "image/picture.h"

namespace nr {

bool is_run_length_bmp(std::string_view file);

/// None if the file is damaged or cut short.
std::optional<Picture> decode_run_length_bmp(std::string_view file);

}  // namespace nr
