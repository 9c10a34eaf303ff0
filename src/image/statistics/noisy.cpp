#include "image/statistics/noisy.h"

#include <fmt/format.h>

#include "base/system/parallel.h"
#include "image/pixel_mask.h"
#include "image/statistics/squares.h"

namespace nr {
namespace {

constexpr std::array<std::string_view, 5> kBands{"", "red", "green", "blue", "alpha"};

bool is_for_display(const Picture& picture) {
  return !picture.format().is_always_linear;
}

/// `clips` is for a picture that is compared with one which ends at white.
Band band_of(const Picture& picture, std::size_t index, Encoding encoding, bool clips) {
  // Programs round or truncate to a byte, which moves the mean by half a level.
  const double half_level = picture.format().is_float ? 0 : 0.5 / 255;
  Band band(picture.width(), picture.height());
  for (int y = 0; y < band.height; ++y) {
    for (int x = 0; x < band.width; ++x) {
      // A filter's negative lobes, or a spectral renderer's noise, are part of an unbiased mean.
      const Color light = clips ? picture.light(x, y, encoding) : picture.signed_light(x, y);
      const Color higher = decoded(picture.stored(x, y) + grey(half_level), encoding);
      const auto part = [&](Color color, double most) {
        const std::array three{std::min(color.r, most), std::min(color.g, most),
                               std::min(color.b, most)};
        return index == 0 ? (three[0] + three[1] + three[2]) / 3 : three[index - 1];
      };
      Sample& sample = band.at(x, y);
      if (kBands[index] == "alpha") {
        sample = {static_cast<float>(picture.alpha(x, y)), static_cast<float>(half_level)};
        continue;
      }
      sample.value = static_cast<float>(part(light, clips ? 1 : kInfinity));
      sample.rounding = half_level > 0 ? static_cast<float>(part(higher - light, 1)) : 0;
      sample.is_clipped = clips && (index == 0 ? max_component(light) : part(light, 1)) >= 1;
    }
  }
  return band;
}

/// What the tests of one band in one direction found.
struct Finding {
  Alarms alarms;
  std::vector<Patch> patches;
  bool is_brighter = false;
};

/// Returns the pixels of some squares that `within` has too, or all of them if that is null.
PixelMask mask_of(const std::vector<Square>& squares, const Band& band, const PixelMask* within) {
  PixelMask mask(band.width, band.height);
  for (const Square& square : squares) {
    for (int y = square.y; y < std::min(square.y + square.side, band.height); ++y) {
      for (int x = square.x; x < std::min(square.x + square.side, band.width); ++x) {
        if (within == nullptr || within->has({x, y})) {
          mask.add({x, y});
        }
      }
    }
  }
  return mask;
}

/// Sums the cells that a mask holds, or else those that it does not.
Excess sum_in(const PixelMask& mask, const Raster<Excess>& cells, bool is_held = true) {
  Excess sum;
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      sum += mask.has({kCellPixels * x, kCellPixels * y}) == is_held ? cells.at(x, y) : Excess();
    }
  }
  return sum;
}

/// The surest squares may be only the quietest part of a change that is everywhere. Or a large one
/// may be sure of a change that lies in a small part of it.
PixelMask changed_pixels(const Alarms& alarms, const Raster<Excess>& cells, const Band& band) {
  constexpr double kMostOfIt = 0.6;
  PixelMask sure = mask_of(alarms.squares, band, nullptr);
  const Excess inside = sum_in(sure, cells);
  const Excess outside = sum_in(sure, cells, false);
  if (alarms.squares.empty() ||
      outside.excess / outside.darker > kMostOfIt * inside.excess / inside.darker) {
    return mask_of({{0, 0, std::max(band.width, band.height)}}, band, nullptr);
  }
  PixelMask core = mask_of(alarms.suspects, band, &sure);
  return sum_in(core, cells).excess > kMostOfIt * inside.excess ? std::move(core) : std::move(sure);
}

Finding finding_of(const Band& first, const Band& second, bool is_brighter,
                   std::string_view channel, double false_alarms) {
  const Raster<Excess> cells = is_brighter ? excess_of(second, first) : excess_of(first, second);
  Finding finding{test_squares(cells, false_alarms), {}, is_brighter};
  if (finding.alarms.squares.empty() && !finding.alarms.has_too_many_fireflies) {
    return finding;
  }
  finding.patches = changed_pixels(finding.alarms, cells, first).patches();
  for (Patch& patch : finding.patches) {
    Excess sum;
    for (const auto [x, y] : patch.pixels) {
      if (x % kCellPixels == 0 && y % kCellPixels == 0) {
        sum += cells.at(x / kCellPixels, y / kCellPixels);
      }
    }
    // Fireflies that are many carry light of the picture's own, as in a caustic.
    constexpr double kMany = 16;
    const double gained = sum.excess + (sum.cut * sum.cut > kMany * sum.squared_cuts ? sum.cut : 0);
    const double gain = 1 + gained / std::max(sum.darker, 0.0);
    patch.ratio = is_brighter ? gain : 1 / gain;
    patch.channel = channel;
  }
  return finding;
}

/// Returns two findings for each band, those of all three colours first.
std::vector<Finding> findings_for(const Picture& a, const Picture& b, Encoding encoding) {
  const std::size_t bands = a.format().has_alpha || b.format().has_alpha ? 5 : 4;
  const bool clips = is_for_display(a) || is_for_display(b);
  std::vector<Finding> findings(2 * bands);
  parallel_each(bands, [&](std::size_t index) {
    const Band first = band_of(a, index, encoding, clips);
    const Band second = band_of(b, index, encoding, clips);
    for (const bool is_brighter : {false, true}) {
      findings[2 * index + (is_brighter ? 1 : 0)] =
          finding_of(first, second, is_brighter, kBands[index],
                     kFalseAlarms / static_cast<double>(findings.size()));
    }
  });
  return findings;
}

bool has_alarm(const std::vector<Finding>& findings) {
  return std::ranges::any_of(findings,
                             [](const Finding& finding) { return !finding.patches.empty(); });
}

/// One colour is named only where all three together show nothing.
std::vector<Patch> surest_patches(std::vector<Finding> findings) {
  const bool is_all_colors = !findings[0].patches.empty() || !findings[1].patches.empty();
  findings.resize(is_all_colors ? 2 : findings.size());
  std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
    return std::pair(!finding.patches.empty(), finding.alarms.sureness);
  });
  std::vector<Patch> patches = std::move(findings[0].patches);
  const auto opposite =
      std::ranges::find(findings, !findings[0].is_brighter, &Finding::is_brighter);
  patches.insert(patches.end(), opposite->patches.begin(), opposite->patches.end());
  return patches;
}

std::string percent_text(double share) {
  return fmt::format(share < 0.095 ? fmt::runtime("{:.2g}%") : fmt::runtime("{:.0f}%"),
                     100 * share);
}

std::string sensitivity_text(const Sensitivity& sensitivity) {
  std::string text = "a bias of " + percent_text(sensitivity.overall) + " overall";
  if (sensitivity.local < 1) {
    text += fmt::format(", or of {0} in {1} x {1} pixels,", percent_text(sensitivity.local),
                        sensitivity.side);
  }
  text += " would have shown";
  constexpr double kWorthSaying = 0.05;
  return sensitivity.clipped < kWorthSaying
             ? text
             : text + ", but for the " + percent_text(sensitivity.clipped) +
                   " of the picture where noise reaches white";
}

}  // namespace

Comparison compare_noisy(const Picture& a, const Picture& b) {
  // Only another size, or a value that is not finite, is beyond an infinite tolerance.
  Comparison comparison = compare(a, b, {kInfinity});
  if (!comparison.is_same) {
    return comparison;
  }
  comparison.is_same = false;
  // Noise adds up in light, and nothing says whether bytes are light or sRGB. So both must differ.
  std::vector<Finding> findings = findings_for(a, b, Encoding::Srgb);
  if ((is_for_display(a) || is_for_display(b)) && has_alarm(findings)) {
    if (std::vector<Finding> as_stored = findings_for(a, b, Encoding::Linear);
        !has_alarm(as_stored)) {
      findings = std::move(as_stored);
    }
  }
  const Sensitivity& darker = findings[0].alarms.sensitivity;
  const Sensitivity& brighter = findings[1].alarms.sensitivity;
  const Sensitivity sensitivity{std::max(darker.overall, brighter.overall),
                                std::max(darker.local, brighter.local), darker.side,
                                std::max(darker.clipped, brighter.clipped)};
  comparison.sensitivity = sensitivity;
  if (has_alarm(findings)) {
    comparison.patches = surest_patches(std::move(findings));
    comparison.reason = change_text(comparison.patches.front());
    for (const Patch& patch : comparison.patches) {
      comparison.differing_pixels += std::ssize(patch.pixels);
    }
  } else if (sensitivity.clipped > 0.5) {
    comparison.reason = "these pictures cannot decide: in " + percent_text(sensitivity.clipped) +
                        " of them noise reaches white, where light is lost; compare PFM or EXR "
                        "files, or take more samples";
  } else if (!(sensitivity.overall < 0.5) && comparison.max_error > 0) {
    comparison.reason =
        "these pictures cannot decide: they are too dark or too noisy to show even a bias of 50%";
  } else {
    comparison.is_same = true;
    comparison.reason = comparison.max_error > 0 ? sensitivity_text(sensitivity) : "";
  }
  return comparison;
}

std::string change_text(const Patch& patch) {
  const bool is_more = !(patch.ratio < 1);
  const std::string amount = !(patch.ratio < 100) ? "far" : percent_text(std::abs(patch.ratio - 1));
  return patch.channel.empty()
             ? fmt::format("{} {}", amount, is_more ? "brighter" : "darker")
             : fmt::format("{} {} {}", amount, is_more ? "more" : "less", patch.channel);
}

}  // namespace nr
