#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "image/color.h"

namespace nr {

enum class Rounding { Nearest, Truncate };

/// How a picture stores its colours.
struct PixelFormat {
  bool has_alpha = false;
  bool is_float = false;  ///< Linear and unclamped; `encoding` and `rounding` then play no part.
  Encoding encoding = Encoding::Linear;
  Rounding rounding = Rounding::Nearest;
};

/// Pixels, top row first, channels interleaved. They are kept as they will be written, since a
/// picture of floats takes four times the memory.
class Picture {
 public:
  using Bytes = std::vector<std::uint8_t>;
  using Floats = std::vector<float>;

  Picture(int width, int height, PixelFormat format = {});

  int width() const { return width_; }
  int height() const { return height_; }
  int channels() const { return format_.has_alpha ? 4 : 3; }
  const PixelFormat& format() const { return format_; }
  const Bytes& bytes() const { return std::get<Bytes>(values_); }
  const Floats& floats() const { return std::get<Floats>(values_); }

  /// Threads may set different pixels at once.
  void set(int x, int y, Color color, double alpha = 1);

  /// The values as stored, with no decoding: a byte of 255 is 1.
  Color stored(int x, int y) const;
  double alpha(int x, int y) const;

  bool operator==(const Picture& other) const {
    return width_ == other.width_ && values_ == other.values_;
  }

 private:
  std::size_t index_of(int x, int y) const;
  double value_at(std::size_t index) const;

  int width_;
  int height_;
  PixelFormat format_;
  std::variant<Bytes, Floats> values_;
};

}  // namespace nr
