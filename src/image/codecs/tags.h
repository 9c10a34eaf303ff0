// Reads what a picture file says of how to show its pixels, all of which stb_image ignores.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace nr {

/// Holds the x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

/// A picture with none of these tags is sRGB.
struct ColorTags {
  std::string icc_profile;
  std::optional<double> gamma;  ///< A stored value is the light to this power.
  std::optional<Chromaticities> chromaticities;
};

struct PictureTags {
  /// Exif's number from 1 to 8 says on which sides the first row and the first column belong.
  int orientation = 1;
  bool has_unused_alpha = false;
  ColorTags color;
};

/// A tag that is damaged is left out, as picture viewers do.
PictureTags tags_of(std::string_view file);

/// Converts RGBA pixels to sRGB, through Little CMS. Values that are sRGB but for rounding stay
/// exactly as they are, and so do those whose profile cannot be used.
void convert_to_srgb(const ColorTags& tags, std::span<std::uint8_t> values);
void convert_to_srgb(const ColorTags& tags, std::span<std::uint16_t> values);

}  // namespace nr
