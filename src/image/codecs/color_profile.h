// Converts colours from a picture's own space to sRGB, through Little CMS.
#pragma once

#include <cstdint>
#include <span>

#include "image/codecs/tags.h"

namespace nr {

/// Each pixel is red, green, blue and alpha. Values that are sRGB but for rounding stay exactly
/// as they are, and so do those whose profile cannot be used.
void convert_to_srgb(const ColorTags& tags, std::span<std::uint8_t> values);
void convert_to_srgb(const ColorTags& tags, std::span<std::uint16_t> values);

}  // namespace nr
