// The albedo and the normals, by which a denoiser tells detail from noise.
#pragma once

#include "render/render.h"

namespace nr {

/// Draws the colours as floats, with their guides below them as image/denoise.h describes. The
/// guides have the picture's own filter and pattern of samples, and see through sharp mirrors and
/// glass. The rest of `format` is kept for when the picture has been denoised.
Rendered render_with_guides(const View& view, PixelFormat format, const Progress& progress = {});

}  // namespace nr
