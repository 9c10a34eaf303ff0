// Encodes pictures as the bytes of a file, through stb_image_write and tinyexr.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "image/picture.h"

namespace nr {

enum class FileFormat { Png, Jpeg, Tga, Bmp, Hdr, Exr, Pfm };

/// Tells the format by the name's ending, in any letter case.
std::optional<FileFormat> find_file_format(const std::filesystem::path& path);

/// Tells the format by the name's ending, in any letter case. Fails on an unknown one, with a
/// message that closes with `other_endings`.
FileFormat file_format_of(const std::filesystem::path& path, std::string_view other_endings = "");

constexpr bool holds_alpha(FileFormat format) {
  return format != FileFormat::Jpeg && format != FileFormat::Hdr && format != FileFormat::Pfm;
}

constexpr bool holds_floats(FileFormat format) {
  return format == FileFormat::Hdr || format == FileFormat::Exr || format == FileFormat::Pfm;
}

/// A format that holds floats takes a picture of floats, and the others one of bytes.
std::string encode_picture(const Picture& picture, FileFormat format);

/// Says whether `encode_picture` wrote the PNG file that starts so. 100 bytes are enough.
bool is_own_png(std::string_view start);
/// Says whether `encode_picture` wrote the PNG file that starts so, and encoded it as sRGB.
bool is_own_srgb_png(std::string_view start);

}  // namespace nr
