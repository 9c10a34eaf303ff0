// OpenEXR files, through tinyexr.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "image/picture.h"

namespace nr {

/// OpenEXR multiplies colours by their alpha, and a Picture does not. The way there and back may
/// change a last digit, so a file that only this program reads can leave them straight.
enum class ExrAlpha { Premultiplied, Straight };

bool is_exr(std::string_view file);

/// Returns the display window, which is empty where the data window does not reach. It reads R, G,
/// B and A, or else one channel as grey. `path` is only for messages.
Picture decode_exr(std::string_view file, const std::filesystem::path& path,
                   ExrAlpha alpha = ExrAlpha::Premultiplied);

/// Writes 32-bit floats, compressed without loss.
std::string encode_exr(const Picture& picture, ExrAlpha alpha = ExrAlpha::Premultiplied);

}  // namespace nr
