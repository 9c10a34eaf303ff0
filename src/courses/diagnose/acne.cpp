#include "courses/diagnose/acne.h"

#include <algorithm>
#include <optional>

#include "courses/diagnose/fit.h"

namespace nr {
namespace {

/// A speck differs from its neighbours by this fraction of a pixel's light.
constexpr float kSpeckContrast = 0.1F;
/// Acne needs this fraction of the darkened pixels to be dark specks, and as many light ones.
constexpr double kLeastSpecks = 0.04;

bool lies_between(const Tone& tone, const Tone& dark, const Tone& lit, float tolerance) {
  for (std::size_t i = 0; i < tone.size(); ++i) {
    if (tone[i] < std::min(dark[i], kWhiteLevel) - tolerance || tone[i] > lit[i] + tolerance) {
      return false;
    }
  }
  return true;
}

float brightness_of(const Tone& tone) {
  return std::min(tone[0], kWhiteLevel) + std::min(tone[1], kWhiteLevel) +
         std::min(tone[2], kWhiteLevel);
}

/// Measures the light that a pixel has lost, as a fraction of all its light.
struct Loss {
  float fraction = 0;
  float doubt = 0;  ///< The file, or a ray elsewhere in the pixel, might account for this much.
};

Loss loss_at(const Tone& tone, const Canvas& lit, const Canvas& unlit, Pixel pixel,
             float tolerance) {
  const float full = brightness_of(lit.at(pixel));
  const float light = std::max(full - brightness_of(unlit.at(pixel)), 1.0F);
  const ToneRange range = range_around(lit, pixel);
  const float by_shift = (brightness_of(range.high) - brightness_of(range.low)) / 2;
  const float by_file = brightness_of({tolerance, tolerance, tolerance});
  return {(full - brightness_of(tone)) / light, std::max(by_shift, by_file) / light};
}

/// Holds each pixel's loss of light, where the picture shows it.
class LossTable {
 public:
  LossTable(const Canvas& picture, const Canvas& lit, const LostLights& lost,
            const FileTolerance& file_tolerance)
      : picture_(picture), losses_(picture.tones.size()) {
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        add({x, y}, lit, lost, file_tolerance);
      }
    }
  }

  const std::vector<Pixel>& darkened() const { return darkened_; }

  /// Acne mixes dark and lit pixels. A thin shadow makes specks too, but only dark ones.
  bool is_speckled() const {
    const double specks = std::min(count_specks(1), count_specks(-1));
    return specks >= kLeastSpecks * static_cast<double>(darkened_.size());
  }

 private:
  void add(Pixel pixel, const Canvas& lit, const LostLights& lost,
           const FileTolerance& file_tolerance) {
    const float tolerance = file_tolerance.tolerance;
    const auto shows = [&](const Canvas& render) {
      return agreement_at(picture_, render, pixel, tolerance) <= Agreement::Shifted;
    };
    const Canvas& unlit = lost.renders.front();
    const Tone& tone = picture_.at(pixel);
    const bool is_lit = shows(lit);
    const bool is_dim = (lost.allows_between || file_tolerance.grain > 0) &&
                        lies_between(tone, unlit.at(pixel), lit.at(pixel),
                                     std::max(tolerance, file_tolerance.grain));
    const bool is_darkened = !is_lit && (is_dim || std::ranges::any_of(lost.renders, shows));
    if (is_darkened) {
      darkened_.push_back(pixel);
    }
    if (is_darkened || (is_lit && !shows(unlit))) {
      losses_[picture_.index_of(pixel)] = loss_at(tone, lit, unlit, pixel, tolerance);
    }
  }

  std::optional<Loss> known_at(int x, int y) const {
    const bool is_inside = x >= 0 && y >= 0 && x < picture_.width && y < picture_.height;
    return is_inside ? losses_[picture_.index_of({x, y})] : std::nullopt;
  }

  /// Counts the pixels darker than some on two opposite sides, or lighter for a `sign` of -1.
  double count_specks(float sign) const {
    double count = 0;
    for (int y = 0; y < picture_.height; ++y) {
      for (int x = 0; x < picture_.width; ++x) {
        count += is_speck({x, y}, sign) ? 1 : 0;
      }
    }
    return count;
  }

  bool is_speck(Pixel pixel, float sign) const {
    const std::optional<Loss> own = known_at(pixel.x, pixel.y);
    const auto exceeds = [&](int x, int y) {
      const std::optional<Loss> other = known_at(pixel.x + x, pixel.y + y);
      return other && sign * (own->fraction - other->fraction) >=
                          kSpeckContrast + std::max(own->doubt, other->doubt);
    };
    const auto stands_out = [&](int x, int y) { return exceeds(x, y) || exceeds(2 * x, 2 * y); };
    return own &&
           ((stands_out(1, 0) && stands_out(-1, 0)) || (stands_out(0, 1) && stands_out(0, -1)));
  }

  const Canvas& picture_;
  std::vector<std::optional<Loss>> losses_;
  std::vector<Pixel> darkened_;
};

}  // namespace

Canvas with_acne_of(const Canvas& picture, const Canvas& lit, const LostLights& lost,
                    const FileTolerance& file_tolerance) {
  const LossTable losses(picture, lit, lost, file_tolerance);
  Canvas speckled = lit;
  if (losses.is_speckled()) {
    for (const Pixel pixel : losses.darkened()) {
      speckled.tones[speckled.index_of(pixel)] = picture.at(pixel);
    }
  }
  return speckled;
}

}  // namespace nr
