#include "image/codecs/encode.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "base/diagnostic.h"
#include "base/system/big_vector.h"
#include "base/text.h"
#include "image/codecs/exr.h"
#include "image/codecs/pfm.h"

namespace {

/// Large pages take a tenth off the writing of a 1080p PNG.
void* allocate_for_stb(std::size_t bytes) {
  void* memory = std::malloc(bytes);
  nr::prefer_large_pages(memory, memory != nullptr ? bytes : 0);
  return memory;
}

/// stb compresses through this hook, since libdeflate is several times faster than its own code,
/// and packs better. stb frees the result.
unsigned char* compress_zlib(const unsigned char* data, int size, int* packed_size, int level) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(level);
  if (compressor == nullptr) {
    return nullptr;
  }
  const auto count = static_cast<std::size_t>(size);
  const std::size_t room = libdeflate_zlib_compress_bound(compressor, count);
  auto* packed = static_cast<unsigned char*>(allocate_for_stb(room));
  if (packed != nullptr) {
    *packed_size =
        static_cast<int>(libdeflate_zlib_compress(compressor, data, count, packed, room));
  }
  libdeflate_free_compressor(compressor);
  return packed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_MALLOC allocate_for_stb
#define STBIW_REALLOC std::realloc
#define STBIW_FREE std::free
#define STBIW_ZLIB_COMPRESS compress_zlib
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, static_cast<std::size_t>(size))
#include <stb_image_write.h>

namespace nr {
namespace {

void configure_stb() {
  static std::once_flag configured;
  std::call_once(configured, [] {
    stbi_write_png_compression_level = 1;
    stbi_write_force_png_filter = 0;  // Trying all five filters costs more than the render.
    stbi_write_tga_with_rle = 0;      // The courses' programs read only plain TGA.
  });
}

void append_to_string(void* target, void* data, int size) {
  static_cast<std::string*>(target)->append(static_cast<const char*>(data),
                                            static_cast<std::size_t>(size));
}

/// stb stores a TGA's bottom row first. The courses' programs insist on the top row first.
void turn_tga_top_first(std::string& file, const Picture& picture) {
  constexpr std::ptrdiff_t kHeaderBytes = 18;
  constexpr char kTopFirst = 0x20;
  const std::ptrdiff_t row = std::ptrdiff_t{picture.width()} * picture.channels();
  const auto pixels = file.begin() + kHeaderBytes;
  for (int top = 0, bottom = picture.height() - 1; top < bottom; ++top, --bottom) {
    std::swap_ranges(pixels + top * row, pixels + (top + 1) * row, pixels + bottom * row);
  }
  file[kHeaderBytes - 1] |= kTopFirst;
}

/// The signature and IHDR come first in every PNG file.
constexpr std::size_t kPngHeaderBytes = 33;

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body + big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

/// Our own chunks hold no release or date, so that equal pictures are equal files.
std::string own_chunks(Encoding encoding) {
  constexpr char kPerceptualIntent = 0;
  return png_chunk("tEXt", std::string("Software") + '\0' + "nestray") +
         (encoding == Encoding::Srgb ? png_chunk("sRGB", {kPerceptualIntent}) : "");
}

bool has_own_chunks(std::string_view start, Encoding encoding) {
  return start.size() > kPngHeaderBytes &&
         start.substr(kPngHeaderBytes).starts_with(own_chunks(encoding));
}

int write_with_stb(const Picture& picture, FileFormat format, std::string* file) {
  constexpr int kJpegQuality = 95;
  const int width = picture.width();
  const int height = picture.height();
  const int channels = picture.channels();
  if (format == FileFormat::Hdr) {
    Picture::Floats values = picture.floats();
    for (float& value : values) {
      value = static_cast<float>(bounded_light(value));
    }
    return stbi_write_hdr_to_func(append_to_string, file, width, height, channels, values.data());
  }
  const std::uint8_t* bytes = picture.bytes().data();
  switch (format) {
    case FileFormat::Jpeg:
      return stbi_write_jpg_to_func(append_to_string, file, width, height, channels, bytes,
                                    kJpegQuality);
    case FileFormat::Tga:
      return stbi_write_tga_to_func(append_to_string, file, width, height, channels, bytes);
    case FileFormat::Bmp:
      return stbi_write_bmp_to_func(append_to_string, file, width, height, channels, bytes);
    default:
      return stbi_write_png_to_func(append_to_string, file, width, height, channels, bytes, 0);
  }
}

}  // namespace

std::optional<FileFormat> find_file_format(const std::filesystem::path& path) {
  constexpr std::array<std::pair<std::string_view, FileFormat>, 8> kEndings{{
      {".png", FileFormat::Png},
      {".jpg", FileFormat::Jpeg},
      {".jpeg", FileFormat::Jpeg},
      {".tga", FileFormat::Tga},
      {".bmp", FileFormat::Bmp},
      {".hdr", FileFormat::Hdr},
      {".exr", FileFormat::Exr},
      {".pfm", FileFormat::Pfm},
  }};
  for (const auto& [ending, format] : kEndings) {
    if (equal_ignoring_case(path.extension().string(), ending)) {
      return format;
    }
  }
  return std::nullopt;
}

FileFormat file_format_of(const std::filesystem::path& path, std::string_view other_endings) {
  if (const std::optional<FileFormat> format = find_file_format(path)) {
    return *format;
  }
  fail(
      fmt::format("cannot tell the picture format of {}; end it in .png, .jpg, .tga, .bmp, .hdr, "
                  ".exr or .pfm{}",
                  quote(path.string()), other_endings));
}

std::string encode_picture(const Picture& picture, FileFormat format) {
  if (format == FileFormat::Exr) {
    return encode_exr(picture);
  }
  if (format == FileFormat::Pfm) {
    return encode_pfm(picture);
  }
  configure_stb();
  std::string file;
  if (write_with_stb(picture, format, &file) == 0) {
    fail("there is not enough memory to encode the picture");
  }
  if (format == FileFormat::Tga) {
    turn_tga_top_first(file, picture);
  }
  if (format == FileFormat::Png) {
    file.insert(kPngHeaderBytes, own_chunks(picture.format().encoding));
  }
  return file;
}

bool is_own_png(std::string_view start) {
  return has_own_chunks(start, Encoding::Linear);
}

bool is_own_srgb_png(std::string_view start) {
  return has_own_chunks(start, Encoding::Srgb);
}

}  // namespace nr
