// Decodes picture files through stb_image and tinyexr.
#pragma once

#include <filesystem>

#include "image/picture.h"

namespace nr {

/// A picture of numbers, such as a roughness map, has no colours for a profile to describe.
enum class PictureHolds { Colors, Numbers };

/// Reads PNG, JPEG, WebP, TGA, BMP, PPM, HDR, EXR or PFM, told apart by content, as a picture
/// viewer shows it: upright, and with the colours of a profile or a gamma converted to sRGB.
/// Nothing is decoded from sRGB. The last three and 16-bit files give a picture of floats.
Picture read_picture(const std::filesystem::path& path, PictureHolds holds = PictureHolds::Colors);

/// Decodes a file's bytes as `read_picture` does. `path` is only for messages.
Picture decode_picture(std::string_view file, const std::filesystem::path& path,
                       PictureHolds holds = PictureHolds::Colors);

[[noreturn]] void fail_to_decode(const std::filesystem::path& path, std::string_view reason);

/// Fails if a file claims more pixels than the limit.
void check_pixel_count(const std::filesystem::path& path, std::int64_t width, std::int64_t height);

}  // namespace nr
