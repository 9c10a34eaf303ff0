#include "image/codecs/tags.h"

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>
#include <vector>

namespace nr {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using ColorTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

constexpr Chromaticities kSrgbChromaticities{0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06};
/// PNG takes a display to have this exponent, so a gamma of 1 / 2.2 is shown as it is stored.
constexpr double kDisplayExponent = 2.2;

cmsHPROFILE power_law_profile(const Chromaticities& xy, double exponent) {
  const cmsCIExyY white{xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      cmsBuildGamma(nullptr, exponent), cmsFreeToneCurve);
  std::array<cmsToneCurve*, 3> curves{curve.get(), curve.get(), curve.get()};
  return curve ? cmsCreateRGBProfile(&white, &primaries, curves.data()) : nullptr;
}

/// Returns null if the profile is damaged, or is for neither RGB nor grey.
ColorTransform transform_for(const ColorTags& tags, cmsUInt32Number bytes) {
  const std::string& icc = tags.icc_profile;
  const Profile source(
      icc.empty() ? power_law_profile(tags.chromaticities.value_or(kSrgbChromaticities),
                                      1 / tags.gamma.value_or(1 / kDisplayExponent))
                  : cmsOpenProfileFromMem(icc.data(), static_cast<cmsUInt32Number>(icc.size())),
      cmsCloseProfile);
  const Profile target(icc.empty() ? power_law_profile(kSrgbChromaticities, kDisplayExponent)
                                   : cmsCreate_sRGBProfile(),
                       cmsCloseProfile);
  if (!source || !target) {
    return {nullptr, cmsDeleteTransform};
  }
  const cmsUInt32Number rgba = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3U) | EXTRA_SH(1U) | bytes;
  const cmsUInt32Number gray = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1U) | EXTRA_SH(3U) | bytes;
  const bool is_gray = cmsGetColorSpace(source.get()) == cmsSigGrayData;
  // For all but 8-bit RGB, the optimiser makes a table that is too coarse for the darks.
  const cmsUInt32Number flags = is_gray || bytes > 1 ? cmsFLAGS_NOOPTIMIZE : 0;
  return {cmsCreateTransform(source.get(), is_gray ? gray : rgba, target.get(), rgba,
                             INTENT_PERCEPTUAL, flags),
          cmsDeleteTransform};
}

template <class Value>
void transform_in_place(const ColorTransform& transform, std::span<Value> values) {
  cmsDoTransform(transform.get(), values.data(), values.data(),
                 static_cast<cmsUInt32Number>(values.size() / 4));
}

/// Most profiles are sRGB itself, and a transform would only add its rounding.
template <class Value>
bool changes_colors(const ColorTransform& transform) {
  constexpr int kLevel = std::numeric_limits<Value>::max() / 255;
  std::vector<Value> samples;
  for (const int level : {16,  16, 16, 0, 64, 64,  64, 0, 160, 160, 160, 0,  //
                          220, 60, 60, 0, 60, 220, 60, 0, 60,  60,  220, 0}) {
    samples.push_back(static_cast<Value>(level * kLevel));
  }
  std::vector<Value> shown = samples;
  transform_in_place(transform, std::span(shown));
  return !std::equal(samples.begin(), samples.end(), shown.begin(),
                     [](int a, int b) { return std::abs(a - b) <= kLevel; });
}

template <class Value>
void convert_values(const ColorTags& tags, std::span<Value> values) {
  if (tags.icc_profile.empty() && !tags.gamma && !tags.chromaticities) {
    return;
  }
  const ColorTransform transform = transform_for(tags, sizeof(Value));
  if (transform && changes_colors<Value>(transform)) {
    transform_in_place(transform, values);
  }
}

}  // namespace

void convert_to_srgb(const ColorTags& tags, std::span<std::uint8_t> values) {
  convert_values(tags, values);
}

void convert_to_srgb(const ColorTags& tags, std::span<std::uint16_t> values) {
  convert_values(tags, values);
}

}  // namespace nr
