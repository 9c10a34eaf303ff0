#include "image/denoise.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <array>
#include <cassert>
#include <memory>

#include "base/diagnostic.h"
#include "base/system/environment.h"
#include "base/system/parallel.h"

namespace nr {
namespace {

constexpr const char* kOidnFile = "libOpenImageDenoise.so.2";

struct OidnLibrary {
  void* handle = nullptr;
  std::string fault;
};

/// The library is never unloaded, since its threads may outlive a call.
OidnLibrary load_oidn() {
  std::vector<std::string> places{kOidnFile};
  if (const auto named = environment_variable("NESTRAY_OIDN")) {
    places = {*named};
  } else if (const auto prefix = environment_variable("CONDA_PREFIX")) {
    places.push_back(*prefix + "/lib/" + kOidnFile);
  }
  OidnLibrary library;
  for (const std::string& place : places) {
    if (void* handle = dlopen(place.c_str(), RTLD_NOW | RTLD_LOCAL)) {
      // This function came with version 2.
      return dlsym(handle, "oidnSetFilterBool") != nullptr
                 ? OidnLibrary{handle, ""}
                 : OidnLibrary{nullptr, place + " is another library, or an older one"};
    }
    library.fault = dlerror();
  }
  return library;
}

const OidnLibrary& oidn_library() {
  static const OidnLibrary kLibrary = load_oidn();
  return kLibrary;
}

/// Calls a function of the C interface. The arguments must have exactly its parameters' types.
template <class Result = void, class... Arguments>
Result call_oidn(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(oidn_library().handle, name))(
      arguments...);
}

using OidnObject = std::unique_ptr<void, void (*)(void*)>;

void check_oidn(void* device) {
  const char* message = nullptr;
  if (call_oidn<int>("oidnGetDeviceError", device, &message) != 0) {
    fail(fmt::format("Open Image Denoise failed: {}",
                     message != nullptr ? message : "no reason given"));
  }
}

using GuidedLayers = std::array<std::vector<float>, kGuidedLayers>;

/// Denoises the first layer in place.
void run_oidn(GuidedLayers& layers, std::size_t width, std::size_t height) {
  constexpr int kCpuDevice = 1;
  constexpr int kThreeFloats = 3;
  constexpr std::size_t kPacked = 0;
  const OidnObject device(call_oidn<void*>("oidnNewDevice", kCpuDevice),
                          [](void* own) { call_oidn("oidnReleaseDevice", own); });
  check_oidn(device.get());
  call_oidn("oidnSetDeviceInt", device.get(), "numThreads", thread_count());
  call_oidn("oidnSetDeviceBool", device.get(), "setAffinity", false);
  call_oidn("oidnCommitDevice", device.get());
  const OidnObject filter(call_oidn<void*>("oidnNewFilter", device.get(), "RT"),
                          [](void* own) { call_oidn("oidnReleaseFilter", own); });
  check_oidn(device.get());
  const auto share = [&](const char* name, void* values) {
    call_oidn("oidnSetSharedFilterImage", filter.get(), name, values, kThreeFloats, width, height,
              kPacked, kPacked, kPacked);
  };
  share("color", layers[0].data());
  share("albedo", layers[1].data());
  share("normal", layers[2].data());
  share("output", layers[0].data());
  call_oidn("oidnSetFilterBool", filter.get(), "hdr", true);
  call_oidn("oidnCommitFilter", filter.get());
  call_oidn("oidnExecuteFilter", filter.get());
  check_oidn(device.get());
}

}  // namespace

std::optional<std::string> missing_denoiser() {
  if (oidn_library().handle != nullptr) {
    return std::nullopt;
  }
  return fmt::format(
      "needs Open Image Denoise 2; run 'conda install -c conda-forge openimagedenoise' in the "
      "active environment, or set NESTRAY_OIDN to the path of {} ({})",
      kOidnFile, oidn_library().fault);
}

Picture denoised(const Picture& noisy, bool as_floats) {
  assert(noisy.format().has_guides && !missing_denoiser());
  const int width = noisy.width();
  const int height = noisy.height() / kGuidedLayers;
  GuidedLayers layers;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      // Colours times their alpha fade at an outline just as the guides do.
      const std::array values{noisy.alpha(x, y) * noisy.stored(x, y), noisy.stored(x, height + y),
                              2 * noisy.stored(x, 2 * height + y) - grey(1)};
      for (std::size_t i = 0; i < layers.size(); ++i) {
        for (const double value : {values[i].r, values[i].g, values[i].b}) {
          layers[i].push_back(static_cast<float>(value));
        }
      }
    }
  }
  run_oidn(layers, static_cast<std::size_t>(width), static_cast<std::size_t>(height));
  PixelFormat format = noisy.format();
  format.is_float = as_floats;
  format.has_guides = false;
  Picture clean(width, height, format);
  const float* pixel = layers[0].data();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, pixel += 3) {
      const double alpha = noisy.alpha(x, y);
      clean.set(x, y, (alpha > 0 ? 1 / alpha : 0) * Color{pixel[0], pixel[1], pixel[2]}, alpha);
    }
  }
  return clean;
}

}  // namespace nr
