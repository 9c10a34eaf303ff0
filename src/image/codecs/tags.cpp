#include "image/codecs/tags.h"

#include <libdeflate.h>
#include <libexif/exif-data.h>

#include <cstdint>
#include <map>
#include <memory>

namespace nr {
namespace {

constexpr std::string_view kExifHeader{"Exif\0\0", 6};

std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const char byte : bytes) {
    value = value << 8U | static_cast<unsigned char>(byte);
  }
  return value;
}

/// `exif` must start with its header.
int exif_orientation(std::string_view exif) {
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(exif.data()),
                              static_cast<unsigned>(exif.size())),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
    return 1;
  }
  const int value = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return value >= 1 && value <= 8 ? value : 1;
}

/// An iCCP chunk holds a name, a NUL, a byte for the method, and a zlib stream.
std::string inflated_profile(std::string_view chunk) {
  constexpr std::size_t kLargestProfile = 4 << 20;
  chunk.remove_prefix(std::min(chunk.find('\0') + 2, chunk.size()));
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::string profile(kLargestProfile, '\0');
  std::size_t size = 0;
  const bool is_whole = inflater && libdeflate_zlib_decompress(
                                        inflater.get(), chunk.data(), chunk.size(), profile.data(),
                                        profile.size(), &size) == LIBDEFLATE_SUCCESS;
  return profile.substr(0, is_whole ? size : 0);
}

/// Returns the number at `index` in a gAMA or cHRM chunk.
double png_fraction(std::string_view chunk, std::size_t index) {
  return static_cast<double>(big_endian(chunk.substr(4 * index, 4))) / 100'000;
}

PictureTags png_tags(std::string_view file) {
  constexpr std::size_t kAroundData = 12;  // A length and a type come before it, and a CRC after.
  std::map<std::string_view, std::string_view> chunks;
  for (std::size_t at = 8; at + kAroundData <= file.size();) {
    const std::size_t size = big_endian(file.substr(at, 4));
    chunks.emplace(file.substr(at + 4, 4), file.substr(at + 8, size));
    at += size + kAroundData;
  }
  PictureTags tags;
  if (const std::string_view exif = chunks["eXIf"]; !exif.empty()) {
    // Some programs copy the header from a JPEG file too.
    const std::string header(exif.starts_with(kExifHeader) ? "" : kExifHeader);
    tags.orientation = exif_orientation(header + std::string(exif));
  }
  if (chunks.contains("iCCP")) {
    tags.color.icc_profile = inflated_profile(chunks["iCCP"]);
  } else if (!chunks.contains("sRGB")) {
    if (chunks["gAMA"].size() == 4 && png_fraction(chunks["gAMA"], 0) > 0) {
      tags.color.gamma = png_fraction(chunks["gAMA"], 0);
    }
    if (chunks["cHRM"].size() == 4 * Chromaticities().size()) {
      Chromaticities& numbers = tags.color.chromaticities.emplace();
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] = png_fraction(chunks["cHRM"], i);
      }
    }
  }
  return tags;
}

PictureTags jpeg_tags(std::string_view file) {
  constexpr std::string_view kProfileHeader{"ICC_PROFILE\0", 12};
  constexpr char kMarker = '\xFF';
  constexpr char kStartOfScan = '\xDA';
  PictureTags tags;
  std::map<std::size_t, std::string_view> profile_parts;
  for (std::size_t at = 2;
       at + 4 <= file.size() && file[at] == kMarker && file[at + 1] != kStartOfScan;) {
    if (file[at + 1] == kMarker) {
      ++at;  // Any number of these may pad a marker.
      continue;
    }
    const std::size_t size = std::max<std::size_t>(big_endian(file.substr(at + 2, 2)), 2);
    const std::string_view segment = file.substr(at + 4, size - 2);
    if (segment.starts_with(kExifHeader) && tags.orientation == 1) {
      tags.orientation = exif_orientation(segment);
    } else if (segment.starts_with(kProfileHeader) && segment.size() > kProfileHeader.size() + 2) {
      // The part's number and the count of parts come before its bytes.
      profile_parts.emplace(big_endian(segment.substr(kProfileHeader.size(), 1)),
                            segment.substr(kProfileHeader.size() + 2));
    }
    at += size + 2;
  }
  for (const auto& part : profile_parts) {
    tags.color.icc_profile += part.second;
  }
  return tags;
}

PictureTags tga_tags(std::string_view file) {
  constexpr std::size_t kDescriptor = 17;
  constexpr std::size_t kAlphaBits = 0x0F;
  constexpr std::size_t kRightToLeft = 0x10;
  const std::size_t descriptor = big_endian(file.substr(kDescriptor, 1));
  const bool has_palette = file[1] == 1;  // A palette's alpha is not counted in the descriptor.
  // stb_image has already put the top row first.
  return {
      (descriptor & kRightToLeft) != 0 ? 2 : 1, (descriptor & kAlphaBits) == 0 && !has_palette, {}};
}

}  // namespace

PictureTags tags_of(std::string_view file) {
  constexpr std::size_t kTgaHeaderSize = 18;
  if (file.starts_with("\x89PNG")) {
    return png_tags(file);
  }
  if (file.starts_with("\xFF\xD8")) {
    return jpeg_tags(file);
  }
  // TGA has no signature, but no other format has 0 or 1 for its second byte.
  const bool is_tga = file.size() >= kTgaHeaderSize && (file[1] == 0 || file[1] == 1);
  return is_tga ? tga_tags(file) : PictureTags{};
}

}  // namespace nr
