// `diagnose` works on canvases: pictures that are unrounded and unclamped, and may lack some rows.
#pragma once

#include <array>
#include <vector>

#include "image/compare.h"

namespace nr {

/// A tone is red, green and blue as a file would store them, with 255 for white.
using Tone = std::array<float, 3>;
constexpr float kWhiteLevel = 255;

struct Canvas {
  int width = 0;
  int height = 0;
  std::vector<Tone> tones;  ///< The top row comes first.

  std::size_t index_of(Pixel pixel) const {
    return static_cast<std::size_t>(std::int64_t{pixel.y} * width + pixel.x);
  }
  const Tone& at(Pixel pixel) const { return tones[index_of(pixel)]; }
};

struct ToneRange {
  Tone low;
  Tone high;
};

/// Returns the range of each channel over the 3 x 3 pixels around one.
ToneRange range_around(const Canvas& canvas, Pixel pixel);

/// A band is a run of adjacent rows.
struct Band {
  int top = 0;
  int height = 0;

  bool operator==(const Band&) const = default;
};
using Bands = std::vector<Band>;

/// Puts the picture's rows below those that the canvas has, as `display` shows their values.
void append_rows(const Picture& picture, const PixelFormat& display, Canvas& canvas);

/// Copies the bands into a new canvas, one below the other.
Canvas rows_of(const Canvas& canvas, const Bands& bands);

/// Chooses about `pixels` of a canvas: evenly spread bands, and those where most `suspects` lie.
/// They are symmetric top to bottom, so a flip of the bands is the bands of a flip.
Bands sample_bands(const Canvas& canvas, const std::vector<Pixel>& suspects, double pixels);

Picture picture_from(const Canvas& canvas);

}  // namespace nr
