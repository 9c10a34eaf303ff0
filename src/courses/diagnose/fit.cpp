#include "courses/diagnose/fit.h"

#include <algorithm>
#include <map>

#include "image/pixel_mask.h"

namespace nr {
namespace {

/// Noise may go beyond a range by this fraction of its width.
constexpr float kNoiseFraction = 0.5F;
/// A better fit may leave this fraction of a fault.
constexpr double kLeftByBetter = 0.25;
/// An explanation may leave this fraction of a fault, besides strays.
constexpr double kLeftByCause = 0.03;

float shown(float level) {
  return std::min(level, kWhiteLevel);
}

bool is_exact(const Tone& a, const Tone& b, float tolerance) {
  return std::abs(shown(a[0]) - shown(b[0])) <= tolerance &&
         std::abs(shown(a[1]) - shown(b[1])) <= tolerance &&
         std::abs(shown(a[2]) - shown(b[2])) <= tolerance;
}

/// A picture that is shifted by a pixel, or cut from a page, has anything in its outermost ones.
bool is_on_border(const Canvas& canvas, Pixel pixel) {
  constexpr int kLeastSide = 16;
  return std::min(canvas.width, canvas.height) >= kLeastSide &&
         (pixel.x == 0 || pixel.y == 0 || pixel.x == canvas.width - 1 ||
          pixel.y == canvas.height - 1);
}

/// A program's largest t ends a plane short of the horizon, so a level edge may move by two rows.
bool is_by_horizon(const Canvas& picture, const Canvas& render, Pixel pixel, float tolerance) {
  const auto is_level = [&](int y) {
    return is_exact(render.at({std::max(pixel.x - 2, 0), y}), render.at({pixel.x, y}), tolerance) ||
           is_exact(render.at({std::min(pixel.x + 2, render.width - 1), y}),
                    render.at({pixel.x, y}), tolerance);
  };
  return pixel.y >= 2 && is_level(pixel.y) && is_level(pixel.y - 2) &&
         is_exact(picture.at(pixel), render.at({pixel.x, pixel.y - 2}), tolerance);
}

/// A picture that was once resampled or compressed rings faintly beside its strong edges.
bool is_ringing(const Canvas& render, Pixel pixel, std::size_t channel, float excess) {
  constexpr float kMostRinging = 16;
  constexpr float kLeastEdge = 64;
  constexpr int kReach = 3;
  if (excess > kMostRinging) {
    return false;
  }
  for (int y = std::max(pixel.y - kReach, 0); y <= std::min(pixel.y + kReach, render.height - 1);
       ++y) {
    for (int x = std::max(pixel.x - kReach, 0); x <= std::min(pixel.x + kReach, render.width - 1);
         ++x) {
      if (std::abs(shown(render.at({x, y})[channel]) - shown(render.at(pixel)[channel])) >
          kLeastEdge) {
        return true;
      }
    }
  }
  return false;
}

double strays_allowed(const Fit& fit) {
  return std::max(3.0, fit.strays) + 2 * fit.chance;
}

/// Returns the fewest unmatched or wrong pixels that are evidence of anything.
double least_evidence(const Fit& fit) {
  return std::max(5.0, 0.0003 * fit.pixels);
}

/// Returns the fewest inexact pixels that are evidence. Every edge has some.
double least_inexact_evidence(const Fit& fit) {
  return std::max(12.0, 0.002 * fit.pixels);
}

}  // namespace

Agreement agreement_at(const Canvas& picture, const Canvas& render, Pixel pixel, float tolerance) {
  const Tone& tone = picture.at(pixel);
  if (is_exact(tone, render.at(pixel), tolerance)) {
    return Agreement::Exact;
  }
  const ToneRange range = range_around(render, pixel);
  Agreement worst = Agreement::Shifted;
  for (std::size_t i = 0; i < tone.size(); ++i) {
    const float low = shown(range.low[i]);
    const float high = shown(range.high[i]);
    const float excess = std::max(low - shown(tone[i]), shown(tone[i]) - high) - tolerance;
    if (excess > kNoiseFraction * (high - low)) {
      if (!is_on_border(picture, pixel) && !is_by_horizon(picture, render, pixel, tolerance)) {
        if (!is_ringing(render, pixel, i, excess)) {
          return Agreement::Wrong;
        }
        worst = Agreement::Ringing;
      }
    }
    worst = excess > 0 ? std::max(worst, Agreement::Noisy) : worst;
  }
  return worst;
}

Fit fit_of(const Canvas& picture, const Canvas& render, const FileTolerance& file_tolerance) {
  const Canvas soft_picture = softened(picture, file_tolerance);
  const Canvas soft_render = softened(render, file_tolerance);
  const auto agreement_within = [&](Pixel pixel, float tolerance) {
    return agreement_at(soft_picture, soft_render, pixel, tolerance);
  };
  const float patch_tolerance = file_tolerance.tolerance + file_tolerance.patch_slack;
  Fit fit{static_cast<double>(picture.tones.size())};
  fit.strays = file_tolerance.strays * fit.pixels;
  PixelMask far_off(picture.width, picture.height);
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Agreement agreement = agreement_within({x, y}, file_tolerance.tolerance);
      fit.inexact += agreement >= Agreement::Shifted ? 1 : 0;
      fit.unmatched += agreement >= Agreement::Noisy ? 1 : 0;
      fit.wrong += agreement == Agreement::Wrong ? 1 : 0;
      if (agreement >= Agreement::Ringing &&
          agreement_within({x, y}, patch_tolerance) >= Agreement::Ringing) {
        far_off.add({x, y});
        fit.solid += far_off.is_solid_at({x - 1, y - 1}) ? 1 : 0;
      }
    }
  }
  return fit;
}

std::vector<Pixel> pixels_at_best(Agreement best, const Canvas& picture, const Canvas& render,
                                  const FileTolerance& file_tolerance) {
  const Canvas soft_picture = softened(picture, file_tolerance);
  const Canvas soft_render = softened(render, file_tolerance);
  std::vector<Pixel> pixels;
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (agreement_at(soft_picture, soft_render, {x, y}, file_tolerance.tolerance) >= best) {
        pixels.push_back({x, y});
      }
    }
  }
  return pixels;
}

bool is_faithful(const Fit& fit) {
  return fit.wrong <= strays_allowed(fit) && fit.solid <= fit.chance / 20;
}

bool improves_on(const Fit& fit, const Fit& other) {
  const auto mends = [&](double Fit::*count, double least) {
    return other.*count >= least && fit.*count <= kLeftByBetter * other.*count;
  };
  return fit.cost() < other.cost() &&
         (mends(&Fit::wrong, least_evidence(fit)) || mends(&Fit::unmatched, least_evidence(fit)) ||
          mends(&Fit::inexact, least_inexact_evidence(fit)));
}

bool leaves_room(const Fit& fit) {
  return improves_on({fit.pixels}, fit);
}

bool explains(const Fit& fit, const Fit& right, double subject) {
  const double allowed = strays_allowed(fit) + kLeftByCause * std::min(right.wrong, subject);
  const bool misses_subject = fit.wrong > std::max(kLeftByBetter * subject, 3.0);
  return improves_on(fit, right) && fit.wrong <= allowed && !misses_subject;
}

double subject_pixels(const Canvas& picture) {
  std::map<Tone, std::size_t> counts;
  std::size_t most = 0;
  for (const Tone& tone : picture.tones) {
    most = std::max(most, ++counts[tone]);
  }
  return static_cast<double>(picture.tones.size() - most);
}

bool is_one_color(const Canvas& canvas) {
  return std::ranges::all_of(canvas.tones, [&](const Tone& tone) {
    return is_exact(tone, canvas.tones.front(), kUsualTolerance);
  });
}

}  // namespace nr
