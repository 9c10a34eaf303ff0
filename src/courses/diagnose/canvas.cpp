#include "courses/diagnose/canvas.h"

#include <algorithm>

namespace nr {
namespace {

/// A band is as high as a packet of rays.
constexpr int kBandRows = 8;
constexpr int kSuspectBands = 2;

/// Counts, for each band of the top half, the suspect pixels in it and in its mirror image.
std::vector<int> suspects_by_band(const std::vector<Pixel>& suspects, int height) {
  std::vector<int> counts(static_cast<std::size_t>(height / 2 / kBandRows));
  for (const Pixel pixel : suspects) {
    const auto band = static_cast<std::size_t>(std::min(pixel.y, height - 1 - pixel.y) / kBandRows);
    ++counts[std::min(band, counts.size() - 1)];
  }
  return counts;
}

}  // namespace

void append_rows(const Picture& picture, const PixelFormat& display, Canvas& canvas) {
  const auto level = [](double value) { return static_cast<float>(kWhiteLevel * value); };
  canvas.width = picture.width();
  canvas.height += picture.height();
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Color color = display.shown(picture.stored(x, y));
      canvas.tones.push_back({level(std::min(color.r, 1e6)), level(std::min(color.g, 1e6)),
                              level(std::min(color.b, 1e6))});
    }
  }
}

ToneRange range_around(const Canvas& canvas, Pixel pixel) {
  ToneRange range{canvas.at(pixel), canvas.at(pixel)};
  for (int y = std::max(pixel.y - 1, 0); y <= std::min(pixel.y + 1, canvas.height - 1); ++y) {
    for (int x = std::max(pixel.x - 1, 0); x <= std::min(pixel.x + 1, canvas.width - 1); ++x) {
      const Tone& tone = canvas.at({x, y});
      for (std::size_t i = 0; i < tone.size(); ++i) {
        range.low[i] = std::min(range.low[i], tone[i]);
        range.high[i] = std::max(range.high[i], tone[i]);
      }
    }
  }
  return range;
}

Canvas rows_of(const Canvas& canvas, const Bands& bands) {
  Canvas rows{canvas.width, 0, {}};
  for (const Band& band : bands) {
    const auto first = canvas.tones.begin() + std::int64_t{band.top} * canvas.width;
    rows.tones.insert(rows.tones.end(), first, first + std::int64_t{band.height} * canvas.width);
    rows.height += band.height;
  }
  return rows;
}

Bands sample_bands(const Canvas& canvas, const std::vector<Pixel>& suspects, double pixels) {
  const auto stride = static_cast<std::size_t>(static_cast<double>(canvas.tones.size()) / pixels);
  if (stride < 2 || canvas.height < 2 * kBandRows) {
    return {{0, canvas.height}};
  }
  std::vector<int> counts = suspects_by_band(suspects, canvas.height);
  std::vector<bool> is_taken(counts.size());
  for (int i = 0; i < kSuspectBands; ++i) {
    const auto worst = std::ranges::max_element(counts);
    is_taken[static_cast<std::size_t>(worst - counts.begin())] = true;
    *worst = 0;
  }
  Bands bands;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (is_taken[i] || (counts.size() - 1 - i) % stride == 0) {
      bands.push_back({static_cast<int>(i) * kBandRows, kBandRows});
    }
  }
  for (std::size_t i = bands.size(); i-- > 0;) {
    bands.push_back({canvas.height - bands[i].top - kBandRows, kBandRows});
  }
  return bands;
}

Picture picture_from(const Canvas& canvas) {
  Picture picture(canvas.width, canvas.height);
  for (int y = 0; y < canvas.height; ++y) {
    for (int x = 0; x < canvas.width; ++x) {
      const Tone& tone = canvas.at({x, y});
      picture.set(x, y, (1 / kWhiteLevel) * Color{tone[0], tone[1], tone[2]});
    }
  }
  return picture;
}

}  // namespace nr
