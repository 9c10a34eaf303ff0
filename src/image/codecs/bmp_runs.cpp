#include "image/codecs/bmp_runs.h"

#include "base/limits.h"

namespace nr {
namespace {

// The headers' fields lie at these offsets.
constexpr std::size_t kPixelsOffset = 10;
constexpr std::size_t kInfoSize = 14;
constexpr std::size_t kWidth = 18;
constexpr std::size_t kHeight = 22;
constexpr std::size_t kCompression = 30;

constexpr std::uint32_t kRunsOfBytes = 1;
constexpr std::uint32_t kRunsOfHalfBytes = 2;

/// Reads a little-endian field. Bytes past the end of the file count as zero.
std::uint32_t field_at(std::string_view file, std::size_t offset, std::size_t bytes = 4) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes && offset + i < file.size(); ++i) {
    value |= std::uint32_t{static_cast<unsigned char>(file[offset + i])} << (8 * i);
  }
  return value;
}

class RunReader {
 public:
  RunReader(std::string_view file, Picture& picture)
      : file_(file),
        picture_(picture),
        at_(field_at(file, kPixelsOffset)),
        per_byte_(field_at(file, kCompression) == kRunsOfHalfBytes ? 2 : 1) {}

  /// Returns whether the mark that ends the picture was reached.
  bool read() {
    while (at_ + 2 <= file_.size()) {
      const std::uint32_t count = next();
      const std::uint32_t code = next();
      if (count > 0) {
        repeat(code, count);
      } else if (code == 0) {
        x_ = 0;
        ++row_;
      } else if (code == 1) {
        return true;
      } else if (code == 2) {
        x_ += next();
        row_ += next();
      } else {
        copy(code);
      }
    }
    return false;
  }

 private:
  std::uint32_t next() { return field_at(file_, at_++, 1); }

  void repeat(std::uint32_t byte, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t half = i % 2 == 0 ? byte >> 4U : byte & 15U;
      put(per_byte_ == 1 ? byte : half);
    }
  }

  void copy(std::uint32_t count) {
    const std::size_t start = at_;
    for (std::uint32_t done = 0; done < count; done += per_byte_) {
      repeat(next(), std::min(per_byte_, count - done));
    }
    at_ += (at_ - start) % 2;
  }

  void put(std::size_t index) {
    const std::size_t entry = kInfoSize + field_at(file_, kInfoSize) + 4 * index;
    const auto channel = [&](std::size_t offset) {
      return field_at(file_, entry + offset, 1) / 255.0;
    };
    if (x_ < picture_.width() && row_ < picture_.height()) {
      picture_.set(static_cast<int>(x_), picture_.height() - 1 - static_cast<int>(row_),
                   {channel(2), channel(1), channel(0)});
    }
    ++x_;
  }

  std::string_view file_;
  Picture& picture_;
  std::size_t at_;
  std::uint32_t per_byte_;
  std::int64_t x_ = 0;
  std::int64_t row_ = 0;  ///< Rows count from the bottom.
};

}  // namespace

bool is_run_length_bmp(std::string_view file) {
  const std::uint32_t compression = field_at(file, kCompression);
  return file.starts_with("BM") && field_at(file, kInfoSize) >= 40 &&
         (compression == kRunsOfBytes || compression == kRunsOfHalfBytes);
}

std::optional<Picture> decode_run_length_bmp(std::string_view file) {
  const std::uint64_t width = field_at(file, kWidth);
  const std::uint64_t height = field_at(file, kHeight);
  if (width * height == 0 || exceeds(static_cast<double>(width * height), Limit::TexturePixels)) {
    return std::nullopt;
  }
  Picture picture(static_cast<int>(width), static_cast<int>(height));
  return RunReader(file, picture).read() ? std::optional(std::move(picture)) : std::nullopt;
}

}  // namespace nr
