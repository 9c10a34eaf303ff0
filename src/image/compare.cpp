#include "image/compare.h"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "base/text.h"
#include "image/pixel_mask.h"
#include "image/statistics/noisy.h"

namespace nr {
namespace {

/// Holds red, green, blue and alpha, from 0 to 255.
using Levels = std::array<double, 4>;

/// An error below this is a float's rounding. A step of a 16-bit file is larger.
constexpr double kNoError = 1e-3;
constexpr double kInfiniteError = std::numeric_limits<double>::infinity();
/// A component with no more pixels than this off an edge counts as scattered.
constexpr std::ptrdiff_t kSpeck = 8;

Levels levels_at(const Picture& picture, Pixel pixel) {
  const auto start = static_cast<std::size_t>((std::int64_t{pixel.y} * picture.width() + pixel.x) *
                                              picture.channels());
  const auto read = [&](const auto& values, double scale) {
    return Levels{scale * values[start], scale * values[start + 1], scale * values[start + 2],
                  picture.format().has_alpha ? scale * values[start + 3] : 255};
  };
  return picture.format().is_float ? read(picture.floats(), 255) : read(picture.bytes(), 1);
}

bool is_finite(const Levels& levels) {
  return std::isfinite(levels[0] + levels[1] + levels[2] + levels[3]);
}

/// The error is infinite where one value is NaN or infinite, and the other is not the same.
Levels errors_between(const Levels& a, const Levels& b) {
  Levels errors{};
  for (std::size_t i = a[3] == 0 && b[3] == 0 ? 3 : 0; i < 4; ++i) {
    const double error = std::abs(a[i] - b[i]);
    if (std::isnan(error)) {
      errors[i] = std::isnan(a[i]) == std::isnan(b[i]) ? 0 : kInfiniteError;
    } else {
      errors[i] = error < kNoError ? 0 : error;
    }
  }
  return errors;
}

double largest_of(const Levels& errors) {
  return std::max({errors[0], errors[1], errors[2], errors[3]});
}

/// Weights a colour by its alpha, which is how colours mix at an edge.
Levels premultiplied(Levels levels) {
  for (std::size_t i = 0; i < 3; ++i) {
    levels[i] *= levels[3] / 255;
  }
  return levels;
}

Levels through_curve(Levels levels, double (*curve)(double)) {
  for (std::size_t i = 0; i < 3; ++i) {
    levels[i] = 255 * curve(levels[i] / 255);
  }
  return levels;
}

Levels nearest_blend(const Levels& wanted, const Levels& from, const Levels& to) {
  double along = 0;
  double length_squared = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    along += (wanted[i] - from[i]) * (to[i] - from[i]);
    length_squared += (to[i] - from[i]) * (to[i] - from[i]);
  }
  const double fraction = length_squared > 0 ? std::clamp(along / length_squared, 0.0, 1.0) : 0;
  Levels blend{};
  for (std::size_t i = 0; i < 4; ++i) {
    blend[i] = from[i] + fraction * (to[i] - from[i]);
  }
  return blend;
}

/// A file need not say whether its light was mixed before an sRGB curve, so both ways are tried.
double distance_from_blends(const Levels& wanted, const Levels& from, const Levels& to) {
  const Levels as_stored = nearest_blend(wanted, from, to);
  const Levels as_light = through_curve(
      nearest_blend(through_curve(wanted, linear_from_srgb), through_curve(from, linear_from_srgb),
                    through_curve(to, linear_from_srgb)),
      srgb_from_linear);
  return std::min(largest_of(errors_between(wanted, as_stored)),
                  largest_of(errors_between(wanted, as_light)));
}

/// Says by how many levels a pixel may miss a blend of two colours.
struct Slack {
  double in_hue = 0;
  double in_brightness = 0;
};

/// Scales a colour to the brightness and the alpha of `model`, so that only its hue differs.
Levels as_bright_as(const Levels& model, const Levels& color) {
  const double sum = color[0] + color[1] + color[2];
  const double gain = sum > 0 ? (model[0] + model[1] + model[2]) / sum : 0;
  return {gain * color[0], gain * color[1], gain * color[2], model[3]};
}

bool is_blend_of(const Levels& wanted, const Levels& from, const Levels& to, const Slack& slack) {
  const double distance = distance_from_blends(wanted, from, to);
  return distance <= slack.in_hue ||
         (distance <= slack.in_brightness &&
          distance_from_blends(wanted, as_bright_as(wanted, from), as_bright_as(wanted, to)) <=
              slack.in_hue);
}

class Pair {
 public:
  Pair(const Picture& a, const Picture& b)
      : a_(a), b_(b), clamps_(a.format().is_float != b.format().is_float) {}

  Levels errors_at(Pixel pixel) const {
    return errors_between(shown_at(a_, pixel), shown_at(b_, pixel));
  }

  /// An edge that has only moved is in both pictures. A thin thing that has vanished is in one.
  bool is_on_edge(Pixel pixel, const PixelMask& differing) const {
    const double needed = largest_of(errors_at(pixel)) / 2;
    return contrast_near(a_, pixel, differing) >= needed &&
           contrast_near(b_, pixel, differing) >= needed;
  }

  /// An edge that moves by less than a pixel only trades the colours that lie around it, so no more
  /// than a quarter of the error may stay unexplained. But shading varies toward an edge, and a
  /// dark rim may be thinner than a pixel. So brightness alone may be off by a quarter of the
  /// edge's step.
  bool is_moved_edge(Pixel pixel, double tolerance) const {
    const double in_hue = std::max(tolerance, largest_of(errors_at(pixel)) / 4);
    const Slack slack{in_hue, std::max(in_hue, step_across(pixel) / 4)};
    return is_blend_near(a_, b_, pixel, slack) && is_blend_near(b_, a_, pixel, slack);
  }

 private:
  /// A picture of bytes cannot show what is darker than black or brighter than white.
  Levels shown_at(const Picture& picture, Pixel pixel) const {
    Levels levels = levels_at(picture, pixel);
    for (double& level : levels) {
      level = clamps_ && std::isfinite(level) ? std::clamp(level, 0.0, 255.0) : level;
    }
    return levels;
  }

  /// Returns the largest step between opposite neighbours that hardly changed. A thin wire or a
  /// star on a plain ground has none.
  double step_across(Pixel pixel) const {
    constexpr double kSteady = 10;
    double step = 0;
    for (int i = 0; i < 4; ++i) {
      const Pixel from = neighbour(pixel, i);
      const Pixel to = neighbour(pixel, 8 - i);
      const double across = largest_of(errors_between(shown_at(a_, from), shown_at(a_, to)));
      if (std::max(largest_of(errors_at(from)), largest_of(errors_at(to))) <= across / kSteady) {
        step = std::max(step, across);
      }
    }
    return step;
  }

  /// Returns one of the 3 x 3 pixels around `pixel`, counted row by row and clamped to the picture.
  Pixel neighbour(Pixel pixel, int i) const {
    return {std::clamp(pixel.x + i % 3 - 1, 0, a_.width() - 1),
            std::clamp(pixel.y + i / 3 - 1, 0, a_.height() - 1)};
  }

  /// Says whether the pixel blends two of the 3 x 3 pixels around it in the other picture.
  bool is_blend_near(const Picture& picture, const Picture& other, Pixel pixel,
                     const Slack& slack) const {
    const Levels own = premultiplied(shown_at(picture, pixel));
    std::vector<Levels> around;
    for (int i = 0; i < 9; ++i) {
      const Levels next = premultiplied(shown_at(other, neighbour(pixel, i)));
      for (const Levels& earlier : around) {
        if (is_blend_of(own, earlier, next, slack)) {
          return true;
        }
      }
      around.push_back(next);
    }
    return false;
  }

  /// Returns a pixel's largest contrast with its neighbours. It looks past a neighbour that differs
  /// too, since an edge may have moved by two.
  double contrast_near(const Picture& picture, Pixel pixel, const PixelMask& differing) const {
    const Levels own = shown_at(picture, pixel);
    double contrast = 0;
    for (int i = 0; i < 9; ++i) {
      const Pixel step{i % 3 - 1, i / 3 - 1};
      for (int far = 1; far <= (differing.has({pixel.x + step.x, pixel.y + step.y}) ? 2 : 1);
           ++far) {
        const Pixel other{std::clamp(pixel.x + far * step.x, 0, picture.width() - 1),
                          std::clamp(pixel.y + far * step.y, 0, picture.height() - 1)};
        contrast = std::max(contrast, largest_of(errors_between(own, shown_at(picture, other))));
      }
    }
    return contrast;
  }

  const Picture& a_;
  const Picture& b_;
  bool clamps_;
};

bool is_beyond(double error, const Tolerance& tolerance) {
  return error >= tolerance.levels + kNoError;
}

/// An infinite error puts its pixel in `non_finite`, and counts as 255 in the figures.
[[gnu::flatten]] Comparison measure(const Picture& a, const Pair& pair, const Tolerance& tolerance,
                                    PixelMask& differing, std::vector<Pixel>& non_finite) {
  Comparison comparison;
  comparison.has_figures = true;
  bool alpha_differs = false;
  double sum = 0;
  double sum_of_squares = 0;
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      Levels errors = pair.errors_at({x, y});
      if (is_beyond(largest_of(errors), tolerance)) {
        ++comparison.differing_pixels;
        differing.add({x, y});
      }
      if (!is_finite(errors)) {
        non_finite.push_back({x, y});
        std::ranges::replace(errors, kInfiniteError, 255.0);
      }
      const double error = largest_of(errors);
      for (const double channel_error : errors) {
        sum += channel_error;
        sum_of_squares += channel_error * channel_error;
      }
      alpha_differs |= errors[3] > 0;
      if (error > comparison.max_error) {
        comparison.max_error = error;
        comparison.worst = {x, y};
      }
    }
  }
  const double values = (alpha_differs ? 4.0 : 3.0) * a.width() * a.height();
  comparison.mean_error = sum / values;
  comparison.psnr = sum_of_squares > 0 ? 10 * std::log10(255 * 255 * values / sum_of_squares)
                                       : std::numeric_limits<double>::infinity();
  return comparison;
}

/// Speaks of the pixels that `b` has spoilt, if there are any, and else of those that `a` had.
std::string non_finite_text(std::vector<Pixel> pixels, const Picture& b) {
  const auto is_sound = [&](Pixel pixel) { return is_finite(levels_at(b, pixel)); };
  const bool is_new = !std::ranges::all_of(pixels, is_sound);
  if (is_new) {
    std::erase_if(pixels, is_sound);
  }
  return fmt::format("{} {} NaN or infinite, first at ({}, {})",
                     counted(static_cast<double>(pixels.size()), "pixel"),
                     is_new ? "became" : "stopped being", pixels[0].x, pixels[0].y);
}

/// Says why the differing pixels are no strays, or returns nothing if they are.
std::string why_not_strays(const PixelMask& differing, const Pair& pair,
                           const Tolerance& tolerance) {
  for (const std::vector<Pixel>& component : differing.components()) {
    for (const Pixel pixel : component) {
      if (differing.is_solid_at(pixel)) {
        return fmt::format("with a solid patch at ({}, {})", pixel.x, pixel.y);
      }
      if (tolerance.wants_moved_edges && !pair.is_moved_edge(pixel, tolerance.levels)) {
        return fmt::format("and no edge that moved explains ({}, {})", pixel.x, pixel.y);
      }
    }
    if (std::count_if(component.begin(), component.end(),
                      [&](Pixel pixel) { return !pair.is_on_edge(pixel, differing); }) > kSpeck) {
      return fmt::format("with a streak at ({}, {}) that follows no edge of both pictures",
                         component[0].x, component[0].y);
    }
  }
  return "";
}

}  // namespace

Comparison compare(const Picture& a, const Picture& b, const Tolerance& tolerance) {
  if (tolerance.is_statistical) {
    return compare_noisy(a, b);
  }
  if (a.width() != b.width() || a.height() != b.height()) {
    Comparison comparison;
    comparison.reason = fmt::format("the sizes differ: {} x {} and {} x {}", a.width(), a.height(),
                                    b.width(), b.height());
    return comparison;
  }
  const Pair pair(a, b);
  PixelMask differing(a.width(), a.height());
  std::vector<Pixel> non_finite;
  Comparison comparison = measure(a, pair, tolerance, differing, non_finite);
  const auto count = static_cast<double>(comparison.differing_pixels);
  const double percent = 100 * count / (1.0 * a.width() * a.height());
  comparison.is_same = count == 0;
  if (count == 0) {
    return comparison;
  }
  comparison.patches = differing.patches();
  if (!non_finite.empty()) {
    comparison.reason = non_finite_text(std::move(non_finite), b);
    return comparison;
  }
  comparison.reason =
      fmt::format("{} differ{} ({:.3g}%)", counted(count, "pixel"), count == 1 ? "s" : "", percent);
  if (percent <= tolerance.stray_percent * (1 + 1e-12)) {
    const std::string objection = why_not_strays(differing, pair, tolerance);
    comparison.is_same = objection.empty();
    comparison.reason += objection.empty() ? ", forgiven as strays" : ", " + objection;
  }
  return comparison;
}

std::vector<Pixel> non_finite_pixels(const Picture& picture) {
  std::vector<Pixel> pixels;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (const Levels levels = levels_at(picture, {x, y}); levels[3] != 0 && !is_finite(levels)) {
        pixels.push_back({x, y});
      }
    }
  }
  return pixels;
}

Picture heat_map(const Picture& a, const Picture& b, const Tolerance& tolerance) {
  const Pair pair(a, b);
  const auto hot = [](double share) { return Color{1, 1 - std::sqrt(std::min(share, 1.0)), 0}; };
  Picture map(a.width(), a.height());
  for (int y = 0; y < a.height(); ++y) {
    for (int x = 0; x < a.width(); ++x) {
      double error = largest_of(pair.errors_at({x, y}));
      error = tolerance.is_statistical && std::isfinite(error) ? 0 : error;
      const Color under = a.stored(x, y);
      const Color dim = grey(0.3 * std::min((under.r + under.g + under.b) / 3, 1.0));
      map.set(
          x, y,
          is_beyond(error, tolerance) ? hot(error / 255) : dim + Color{0, 0, error > 0 ? 0.35 : 0});
    }
  }
  const Comparison noisy = tolerance.is_statistical ? compare_noisy(a, b) : Comparison();
  for (const Patch& patch : noisy.sensitivity ? noisy.patches : std::vector<Patch>()) {
    for (const auto [x, y] : patch.pixels) {
      map.set(x, y, mix(map.stored(x, y), hot(std::abs(patch.ratio - 1)), 0.7));
    }
  }
  return map;
}

}  // namespace nr
