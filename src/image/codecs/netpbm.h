// PPM and PGM files. stb_image reads neither the plain-text kind, which is what most first ray
// tracers write, nor a white other than 255.
#pragma once

#include <optional>
#include <string_view>

#include "image/picture.h"

namespace nr {

bool is_netpbm(std::string_view file);

/// None if the file is damaged or cut short.
std::optional<Picture> decode_netpbm(std::string_view file);

}  // namespace nr
