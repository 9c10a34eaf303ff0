// A Picture holds pixels as a file stores them, and the rest of image/ works on one. codecs/ turns
// files into pictures and back, texture.h and cube_map.h look colours up in them, denoise.h takes
// the noise out of one, and compare.h tells whether two are alike.
#pragma once

#include <algorithm>
#include <cstdint>
#include <variant>
#include <vector>

#include "image/color.h"

namespace nr {

enum class Rounding { Nearest, Truncate };

/// Quantises a value to a level from 0 to 255. NaN gives 0.
[[gnu::always_inline]] inline int level_of(double value, Rounding rounding) {
  // This is done in floats, as the courses did it: the mean of nine ones must not truncate to 254.
  const float scaled =
      255.0F * static_cast<float>(value) + (rounding == Rounding::Nearest ? 0.5F : 0.0F);
  const float raised = scaled > 0 ? scaled : 0;
  return static_cast<int>(raised < 255 ? raised : 255);
}

/// No light is negative, infinite or undefined. NaN gives 0.
inline double bounded_light(double value) {
  return std::min(1e38, std::max(0.0, value));
}

struct PixelFormat {
  bool has_alpha = false;
  /// Floats are stored as given, and unclamped. The next four members say how bytes are made.
  bool is_float = false;
  Encoding encoding = Encoding::Linear;
  Rounding rounding = Rounding::Nearest;
  double exposure = 0;  ///< In stops.
  ToneMap tone_map = ToneMap::None;
  /// The floats are from a file that is linear by definition, which a 16-bit PNG file is not.
  bool is_always_linear = false;
  /// The picture is still to be denoised, and has its guides below it. See denoise.h.
  bool has_guides = false;

  /// Says whether `shown` changes any colour.
  bool has_curve() const {
    return encoding != Encoding::Linear || exposure != 0 || tone_map != ToneMap::None;
  }
  /// Applies the exposure, the tone map and the encoding to light, in that order.
  Color shown(Color light) const;
};

/// Holds pixels, top row first, with channels interleaved. They are kept as they will be written,
/// since a picture of floats takes four times the memory.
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
  Bytes& writable_bytes() { return std::get<Bytes>(values_); }
  /// These may be negative, infinite or undefined, if `set_unbounded` made them so.
  const Floats& floats() const { return std::get<Floats>(values_); }

  /// Threads may set different pixels at once.
  void set(int x, int y, Color color, double alpha = 1) {
    format_.is_float ? set_floats(x, y, color, alpha) : set_bytes(index_of(x, y), color, alpha);
  }

  /// Takes floats as another program's file has them, so that a comparison can see its faults.
  void set_unbounded(int x, int y, Color color, double alpha = 1);

  /// Returns the values as stored, with no decoding: a byte of 255 is 1. Floats are
  /// `bounded_light`.
  Color stored(int x, int y) const;
  /// Returns the values decoded from `encoding`, unless the picture is always linear.
  Color light(int x, int y, Encoding encoding) const {
    return format_.is_always_linear ? stored(x, y) : decoded(stored(x, y), encoding);
  }
  /// Returns a float picture's values with their signs, bounded in size as light is.
  Color signed_light(int x, int y) const;
  double alpha(int x, int y) const;

  /// Changes the format and no value. The alpha and the kind of value must stay as they are.
  void relabel(const PixelFormat& format);

  /// Adds value by value. Returns false, and does nothing, if the other's size or kind differs.
  bool add(const Picture& other);

  bool operator==(const Picture& other) const {
    return width_ == other.width_ && values_ == other.values_;
  }

 private:
  static std::uint8_t to_byte(double value, Rounding rounding) {
    return static_cast<std::uint8_t>(level_of(value, rounding));
  }
  void set_bytes(std::size_t index, Color color, double alpha) {
    if (format_.has_curve()) {
      color = format_.shown(color);
    }
    const Rounding rounding = format_.rounding;
    std::uint8_t* pixel = &std::get<Bytes>(values_)[index];
    pixel[0] = to_byte(color.r, rounding);
    pixel[1] = to_byte(color.g, rounding);
    pixel[2] = to_byte(color.b, rounding);
    if (format_.has_alpha) {
      pixel[3] = to_byte(alpha, Rounding::Nearest);
    }
  }

  void set_floats(int x, int y, Color color, double alpha);
  std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>((std::int64_t{y} * width_ + x) * channels());
  }
  double value_at(std::size_t index) const;

  int width_;
  int height_;
  PixelFormat format_;
  std::variant<Bytes, Floats> values_;
};

}  // namespace nr
