#include "image/codecs/decode.h"

#include <fmt/format.h>

#include <cstring>
#include <limits>
#include <memory>

#include "base/diagnostic.h"
#include "base/files/read.h"
#include "base/limits.h"
#include "base/text.h"
#include "image/codecs/bmp_runs.h"
#include "image/codecs/exr.h"
#include "image/codecs/netpbm.h"
#include "image/codecs/pfm.h"
#include "image/codecs/tags.h"
#include "image/codecs/webp.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_GIF
#define STBI_NO_PIC
#define STBI_NO_PNM
#define STBI_NO_PSD
// For an empty chunk of a PNG file, stb copies no bytes to a null pointer, which memcpy forbids.
#define memcpy(to, from, count) ((count) != 0 ? std::memcpy(to, from, count) : nullptr)
#include <stb_image.h>
#undef memcpy

namespace nr {
namespace {

/// Feeds a file to stb, and notices when it asks for more than there is. Left to itself, it fills
/// the rest of a TGA or BMP file that was cut short with black.
struct StbInput {
  std::string_view rest;
  bool is_hdr = false;
  bool ran_out = false;

  static int read(void* self, char* target, int size) {
    constexpr int kReadAhead = sizeof(stbi__context::buffer_start);
    StbInput& input = *static_cast<StbInput*>(self);
    const auto count = static_cast<int>(input.rest.copy(target, static_cast<std::size_t>(size)));
    input.ran_out |= count < size && (count == 0 || size != kReadAhead);
    skip(self, count);
    if (count == 0 && input.is_hdr) {
      // At the end stb reads zeros, which are runs of no length, so it would never finish a row.
      std::fill_n(target, size, 1);
      return size;
    }
    return count;
  }
  static void skip(void* self, int count) {
    std::string_view& rest = static_cast<StbInput*>(self)->rest;
    rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
  }
  static int is_at_end(void* self) { return static_cast<StbInput*>(self)->rest.empty() ? 1 : 0; }
};

/// Bounds the pixels by each format's best compression, since stb allocates before it reads.
std::int64_t most_pixels_in(std::string_view file) {
  constexpr std::int64_t kInAByteOfPngOrJpeg = 8400;
  constexpr std::int64_t kInAByteOfRuns = 64;
  const bool packs_well = file.starts_with("\x89PNG") || file.starts_with("\xFF\xD8");
  return std::ssize(file) * (packs_well ? kInAByteOfPngOrJpeg : kInAByteOfRuns);
}

/// `values` are the red, green, blue and alpha of each pixel, in the file's order.
template <class Value>
Picture upright(const Value* values, int width, int height, double white, int orientation,
                const PixelFormat& format) {
  const bool is_transposed = orientation > 4;
  const bool flips_x = orientation % 4 >= 2;
  const bool flips_y = orientation == 3 || orientation == 4 || orientation > 6;
  const double per_white = 1 / white;
  Picture picture(is_transposed ? height : width, is_transposed ? width : height, format);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column, values += 4) {
      const int x = is_transposed ? row : column;
      const int y = is_transposed ? column : row;
      picture.set(flips_x ? picture.width() - 1 - x : x, flips_y ? picture.height() - 1 - y : y,
                  per_white * Color{1.0 * values[0], 1.0 * values[1], 1.0 * values[2]},
                  per_white * values[3]);
    }
  }
  return picture;
}

/// Decodes with one of stb's loaders, whose white is `white`.
template <class Load>
Picture load_with(Load load, std::string_view file, double white, const std::filesystem::path& path,
                  PictureHolds holds) {
  const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::is_at_end};
  StbInput input{file, file.starts_with("#?")};
  int width = 0;
  int height = 0;
  int channels = 0;
  auto* values = load(&callbacks, &input, &width, &height, &channels, 4);
  const std::unique_ptr<void, decltype(&stbi_image_free)> owner(values, stbi_image_free);
  if (values == nullptr || input.ran_out || width <= 0 || height <= 0) {
    fail_to_decode(path, "it is damaged or cut short");
  }
  const PictureTags tags = tags_of(file);
  if constexpr (!std::is_same_v<decltype(values), float*>) {
    if (holds == PictureHolds::Colors) {
      convert_to_srgb(tags.color, std::span(values, static_cast<std::size_t>(std::int64_t{4} *
                                                                             width * height)));
    }
  }
  return upright(values, width, height, white, tags.orientation,
                 {.has_alpha = channels % 2 == 0 && !tags.has_unused_alpha,
                  .is_float = sizeof(*values) > 1,
                  .is_always_linear = input.is_hdr});
}

}  // namespace

void fail_to_decode(const std::filesystem::path& path, std::string_view reason) {
  fail(fmt::format("cannot read the picture {}: {}", quote(path.string()), reason));
}

void check_pixel_count(const std::filesystem::path& path, std::int64_t width, std::int64_t height) {
  if (exceeds(std::abs(static_cast<double>(width) * static_cast<double>(height)),
              Limit::TexturePixels)) {
    fail_to_decode(path, fmt::format("{} x {} pixels are more than {}", width, height,
                                     limit_text(Limit::TexturePixels)));
  }
}

Picture read_picture(const std::filesystem::path& path, PictureHolds holds) {
  return decode_picture(read_bytes(path), path, holds);
}

Picture decode_picture(std::string_view file, const std::filesystem::path& path,
                       PictureHolds holds) {
  if (file.size() > std::numeric_limits<int>::max()) {
    fail_to_decode(path, "it is larger than 2 GB");
  }
  if (is_exr(file)) {
    return decode_exr(file, path);
  }
  if (is_webp(file)) {
    return decode_webp(file, path);
  }
  if (is_pfm(file)) {
    return decode_pfm(file, path);
  }
  if (is_netpbm(file) || is_run_length_bmp(file)) {
    std::optional<Picture> picture =
        is_netpbm(file) ? decode_netpbm(file) : decode_run_length_bmp(file);
    if (!picture) {
      fail_to_decode(path, "it is damaged or cut short, or has more pixels than " +
                               limit_text(Limit::TexturePixels));
    }
    return std::move(*picture);
  }
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(file.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) == 0) {
    fail_to_decode(path, file.starts_with("\x89PNG")
                             ? "its header is damaged, or claims more pixels than " +
                                   limit_text(Limit::TexturePixels)
                             : "it is no PNG, JPEG, WebP, TGA, BMP, PPM, HDR, EXR or PFM file");
  }
  check_pixel_count(path, width, height);
  if (std::abs(std::int64_t{width} * height) > most_pixels_in(file)) {
    fail_to_decode(
        path, fmt::format("it is damaged or cut short: {} bytes cannot hold {} x {} pixels", size,
                          width, height));
  }
  if (stbi_is_hdr_from_memory(bytes, size) != 0) {
    return load_with(stbi_loadf_from_callbacks, file, 1, path, holds);
  }
  if (stbi_is_16_bit_from_memory(bytes, size) != 0) {
    return load_with(stbi_load_16_from_callbacks, file, 65535, path, holds);
  }
  return load_with(stbi_load_from_callbacks, file, 255, path, holds);
}

}  // namespace nr
