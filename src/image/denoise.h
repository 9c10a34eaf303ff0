// Takes the noise out of a render with Open Image Denoise 2. That library is optional and large, so
// it is loaded on first use, and the build needs no part of it.
#pragma once

#include <optional>
#include <string>

#include "image/picture.h"

namespace nr {

/// A picture with guides is this many pictures of floats, one below another: the colours, the
/// albedo, and the normals, whose range of -1 to 1 is stored as 0 to 1.
constexpr int kGuidedLayers = 3;

/// Loads the library. If that fails, returns the rest of a sentence about what needs it, which says
/// how to get it.
std::optional<std::string> missing_denoiser();

/// Takes a picture with guides, and returns its colours: as floats, or as the bytes that its format
/// describes. Alpha stays as it is. The library must not be missing.
Picture denoised(const Picture& noisy, bool as_floats);

}  // namespace nr
