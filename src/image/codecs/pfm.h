// PFM files: a header in text, and then rows of 32-bit floats from the bottom up.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "image/picture.h"

namespace nr {

bool is_pfm(std::string_view file);

/// Reads colour or grey, in either byte order, and multiplies by the size of the header's scale.
/// `path` is only for messages.
Picture decode_pfm(std::string_view file, const std::filesystem::path& path);

std::string encode_pfm(const Picture& picture);

}  // namespace nr
