// The courses' pictures of a sample pattern and of a filter, with each pixel drawn `zoom` wide.
#pragma once

#include "image/picture.h"
#include "render/view.h"

namespace nr {

Picture draw_samples(const View& view, int zoom, const PixelFormat& format);
Picture draw_filter(const RenderOptions& options, int zoom, const PixelFormat& format);

/// Aalto's first exercise: red grows rightward and green downward, over full blue.
Picture draw_gradient(const RenderOptions& options, const PixelFormat& format);

}  // namespace nr
