#include "courses/diagnose/tolerance.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace nr {
namespace {

/// JPEG keeps colour at half the resolution of brightness, and more coarsely.
constexpr FileTolerance kJpegTolerance{12, 1, 6};
constexpr FileTolerance kPaletteTolerance{20, 2, 2, 52};

constexpr std::string_view kJpegStart = "\xFF\xD8\xFF";
constexpr std::size_t kPaletteColors = 256;

float luma_of(const Tone& tone) {
  return 0.299F * tone[0] + 0.587F * tone[1] + 0.114F * tone[2];
}

/// Blurs along one axis by the kernel 1 2 1.
Canvas blurred_along(const Canvas& canvas, Pixel step) {
  Canvas blurred = canvas;
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; ++x) {
      const Tone& before = canvas.at({std::max(x - step.x, 0), std::max(y - step.y, 0)});
      const Tone& after = canvas.at(
          {std::min(x + step.x, canvas.width - 1), std::min(y + step.y, canvas.height - 1)});
      Tone& tone = blurred.tones[canvas.index_of({x, y})];
      for (std::size_t i = 0; i < tone.size(); ++i) {
        tone[i] = (before[i] + 2 * tone[i] + after[i]) / 4;
      }
    }
  }
  return blurred;
}

Canvas blurred(Canvas canvas, int times) {
  for (int i = 0; i < times; ++i) {
    canvas = blurred_along(blurred_along(canvas, {1, 0}), {0, 1});
  }
  return canvas;
}

Canvas clipped_to_white(Canvas canvas) {
  for (Tone& tone : canvas.tones) {
    for (float& level : tone) {
      level = std::min(level, kWhiteLevel);
    }
  }
  return canvas;
}

std::size_t colors_in(const Canvas& canvas) {
  std::unordered_set<long> colors;
  for (const Tone& tone : clipped_to_white(canvas).tones) {
    colors.insert(std::lround(tone[0]) + 256 * (std::lround(tone[1]) + 256 * std::lround(tone[2])));
  }
  return colors.size();
}

/// Returns the mean difference of one channel of one pixel, in levels.
double mean_gap(const Canvas& a, const Canvas& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.tones.size(); ++i) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      sum += std::abs(a.tones[i][channel] - b.tones[i][channel]);
    }
  }
  return sum / static_cast<double>(3 * a.tones.size());
}

/// Dither errs both ways, so a blur cancels most of it. Acne only darkens.
bool is_dithered(const Canvas& picture, const Canvas& render) {
  const double sharp = mean_gap(clipped_to_white(picture), clipped_to_white(render));
  const double soft =
      mean_gap(softened(picture, kPaletteTolerance), softened(render, kPaletteTolerance));
  return sharp > kUsualTolerance && soft < sharp / 3;
}

/// Where only some colours are missing from the palette, only some faces are dithered. Each is of
/// one colour in the render, and in the picture has pixels on both sides of that.
bool has_dithered_faces(const Canvas& picture, const Canvas& render) {
  constexpr double kLeastShare = 0.005;
  double dithered = 0;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const ToneRange right = range_around(render, {x, y});
      const ToneRange own = range_around(picture, {x, y});
      for (std::size_t i = 0; i < own.low.size(); ++i) {
        if (right.high[i] - right.low[i] < 1 && own.low[i] < right.low[i] - 1 &&
            own.high[i] > right.high[i] + 1 &&
            own.high[i] - own.low[i] < kPaletteTolerance.tolerance) {
          ++dithered;
          break;
        }
      }
    }
  }
  return dithered > kLeastShare * static_cast<double>(picture.tones.size());
}

/// Detects a picture that was reduced to few colours, as a GIF is.
bool is_reduced_to_palette(const Canvas& picture, const Canvas& render) {
  const std::size_t colors = colors_in(picture);
  return colors <= kPaletteColors &&
         (colors_in(render) > 3 * colors || is_dithered(picture, render) ||
          has_dithered_faces(picture, render));
}

}  // namespace

FileTolerance file_tolerance_for(std::string_view file, const Canvas& picture,
                                 const Canvas& render) {
  if (file.starts_with(kJpegStart)) {
    return kJpegTolerance;
  }
  return is_reduced_to_palette(picture, render) ? kPaletteTolerance : FileTolerance{};
}

Canvas softened(Canvas canvas, const FileTolerance& file_tolerance) {
  if (file_tolerance.color_blurs == 0) {
    return canvas;
  }
  const Canvas finer =
      blurred(clipped_to_white(std::move(canvas)), file_tolerance.brightness_blurs);
  Canvas soft = blurred(finer, file_tolerance.color_blurs - file_tolerance.brightness_blurs);
  for (std::size_t i = 0; i < soft.tones.size(); ++i) {
    const float detail = luma_of(finer.tones[i]) - luma_of(soft.tones[i]);
    for (float& level : soft.tones[i]) {
      level += detail;
    }
  }
  return soft;
}

}  // namespace nr
