#include "image/decode.h"

#include <fmt/core.h>

#include <limits>
#include <memory>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/read_file.h"
#include "base/text.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_GIF
#define STBI_NO_PIC
#define STBI_NO_PSD
#include <stb_image.h>

namespace nr {
namespace {

[[noreturn]] void fail_to_decode(const std::filesystem::path& path, std::string_view reason) {
  fail(fmt::format("cannot read the picture {}: {}", quote(path.string()), reason));
}

/// Decodes to red, green, blue and alpha with one of stb's loaders, whose white is `white`.
template <class Load>
Picture load_with(Load load, std::string_view file, double white, bool is_float,
                  const std::filesystem::path& path) {
  int width = 0;
  int height = 0;
  int channels = 0;
  const auto* values = load(reinterpret_cast<const stbi_uc*>(file.data()),
                            static_cast<int>(file.size()), &width, &height, &channels, 4);
  const auto release = [](const void* memory) { stbi_image_free(const_cast<void*>(memory)); };
  const std::unique_ptr<const void, decltype(release)> owner(values, release);
  if (values == nullptr || width <= 0 || height <= 0) {
    fail_to_decode(path, "it is damaged or cut short");
  }
  Picture picture(width, height, {.has_alpha = channels % 2 == 0, .is_float = is_float});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, values += 4) {
      picture.set(x, y, {values[0] / white, values[1] / white, values[2] / white},
                  values[3] / white);
    }
  }
  return picture;
}

}  // namespace

Picture read_picture(const std::filesystem::path& path) {
  const std::string file = read_bytes(path);
  if (file.size() > std::numeric_limits<int>::max()) {
    fail_to_decode(path, "it is larger than 2 GB");
  }
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(file.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) == 0) {
    fail_to_decode(path, "it is no PNG, JPEG, TGA, BMP, binary PPM or HDR file");
  }
  if (std::abs(std::int64_t{width} * height) > limits::kPixels) {
    fail_to_decode(path, fmt::format("{} x {} is more than the limit of {}", width, height,
                                     counted(limits::kPixels, "pixel")));
  }
  if (stbi_is_hdr_from_memory(bytes, size) != 0) {
    return load_with(stbi_loadf_from_memory, file, 1, true, path);
  }
  if (stbi_is_16_bit_from_memory(bytes, size) != 0) {
    return load_with(stbi_load_16_from_memory, file, 65535, true, path);
  }
  return load_with(stbi_load_from_memory, file, 255, false, path);
}

}  // namespace nr
