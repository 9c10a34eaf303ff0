#include "image/statistics/excess.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace nr {
namespace {

/// A firefly stands above its neighbours by this many times their spread.
constexpr float kFireflySpreads = 3;
/// A pixel's noise is taken to be at least this share of the contrast that both pictures have
/// around it. A few samples can all miss a sliver of a lamp, and so show no noise at all.
constexpr double kEdgeNoise = 0.15;

constexpr std::array<std::array<int, 2>, 4> kNeighbourSteps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

struct Surroundings {
  float contrast = 0;
  float median = std::numeric_limits<float>::infinity();
  float ceiling = std::numeric_limits<float>::infinity();  ///< Above this a pixel is a firefly.
};

Surroundings surroundings_of(const Band& band, int x, int y) {
  std::array<float, 8> around{};
  std::size_t count = 0;
  for (const auto& [across, down] : kNeighbourSteps) {
    for (const int sign : {-1, 1}) {
      if (band.holds(x + sign * across, y + sign * down)) {
        around[count++] = band.at(x + sign * across, y + sign * down).value;
      }
    }
  }
  if (count < 3) {
    return {};
  }
  std::partial_sort(around.data(), around.data() + count, around.data() + count);
  // The highest is left out, since it may be a firefly too.
  const float high = around[count - 2];
  return {high - around[0], around[count / 2], high + kFireflySpreads * (high - around[0])};
}

double median_gap(const Raster<float>& gaps, int lag) {
  std::vector<float> steps;
  for (int y = 0; y + lag < gaps.height; ++y) {
    for (int x = 0; x + lag < gaps.width; ++x) {
      for (const float step :
           {gaps.at(x + lag, y) - gaps.at(x, y), gaps.at(x, y + lag) - gaps.at(x, y)}) {
        if (step != 0) {
          steps.push_back(std::abs(step));
        }
      }
    }
  }
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::nth_element(steps.begin(), middle, steps.end());
  return steps.empty() ? 0 : *middle;
}

/// A pixel filter makes neighbours' noise alike. They then differ less, while a sum varies more.
/// Returns the factor that makes up for both.
double correlation_factor(const Raster<float>& gaps) {
  constexpr int kFarLag = 3;
  constexpr double kMostCorrelation = 0.75;
  const double far = median_gap(gaps, kFarLag);
  const double near = far > 0 ? median_gap(gaps, 1) / far : 1;
  const double correlation = std::clamp(1 - near * near, 0.0, kMostCorrelation);
  // Under a Gaussian filter, the correlation at a lag of two is the fourth power of that at one.
  const double reach = 1 + 2 * correlation + 2 * std::pow(correlation, 4);
  return reach * reach / (1 - correlation);
}

double variance_along(const Raster<float>& gaps, int x, int y, const std::array<int, 2>& step) {
  double sum = 0;
  int count = 0;
  for (const int sign : {-1, 1}) {
    if (gaps.holds(x + sign * step[0], y + sign * step[1])) {
      sum +=
          std::pow(double{gaps.at(x, y)} - gaps.at(x + sign * step[0], y + sign * step[1]), 2) / 2;
      ++count;
    }
  }
  return count > 0 ? sum / count : std::pow(double{gaps.at(x, y)}, 2);
}

}  // namespace

Excess& Excess::operator+=(const Excess& other) {
  pixels += other.pixels;
  light += other.light;
  darker += other.darker;
  excess += other.excess;
  rounding += other.rounding;
  for (std::size_t i = 0; i < variances.size(); ++i) {
    variances[i] += other.variances[i];
    squared_variances[i] += other.squared_variances[i];
  }
  fireflies += other.fireflies;
  clipped += other.clipped;
  cut += other.cut;
  squared_cuts += other.squared_cuts;
  return *this;
}

Raster<Excess> excess_of(const Band& brighter, const Band& darker) {
  const int width = darker.width;
  const int height = darker.height;
  Raster<Excess> cells((width + kCellPixels - 1) / kCellPixels,
                       (height + kCellPixels - 1) / kCellPixels);
  Raster<float> gaps(width, height);
  Raster<float> contrasts(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Sample& high = brighter.at(x, y);
      const Sample& low = darker.at(x, y);
      const Surroundings around_high = surroundings_of(brighter, x, y);
      const Surroundings around_low = surroundings_of(darker, x, y);
      // What both pictures have is a star, and no firefly.
      const float kept = std::min(high.value, std::max(around_high.ceiling, low.value));
      const double firefly = std::max(low.value - std::max(around_low.median, high.value), 0.0F);
      const double cut = high.value - kept;
      gaps.at(x, y) = kept - low.value;
      contrasts.at(x, y) = std::min(around_high.contrast, around_low.contrast);
      cells.at(x / kCellPixels, y / kCellPixels) += {1,
                                                     std::abs(std::min(kept, low.value)),
                                                     low.value,
                                                     gaps.at(x, y),
                                                     std::max(high.rounding, low.rounding),
                                                     {},
                                                     {},
                                                     firefly * firefly,
                                                     low.is_clipped && !high.is_clipped ? 1.0 : 0.0,
                                                     cut,
                                                     cut * cut};
    }
  }
  const double factor = correlation_factor(gaps);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Excess& cell = cells.at(x / kCellPixels, y / kCellPixels);
      for (std::size_t i = 0; i < kNeighbourSteps.size(); ++i) {
        const double variance = std::max(factor * variance_along(gaps, x, y, kNeighbourSteps[i]),
                                         std::pow(kEdgeNoise * contrasts.at(x, y), 2));
        cell.variances[i] += variance;
        cell.squared_variances[i] += variance * variance;
      }
    }
  }
  return cells;
}

}  // namespace nr
