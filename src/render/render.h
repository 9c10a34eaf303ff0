// A `View` to a picture, in tiles on all threads. No pixel depends on which thread drew it, or
// when. For each tile, the `Sampler` places samples, the `Lens` turns them into packets of camera
// rays, one of the `integrators/` finds their colours, and the `Film` filters those into pixels.
// The integrators evaluate materials with `bsdf/`, and gather light with `lights/`. While a shutter
// is open, all that is done again at each of many moments, for that moment's share of the samples.
#pragma once

#include <functional>

#include "image/picture.h"
#include "render/view.h"

namespace nr {

/// Told the share that is done, from 0 to 1, by one thread at a time. May be empty. What it throws
/// ends the render, and it is not told again.
using Progress = std::function<void(double)>;

struct Rendered {
  Picture picture;
  RayCounts rays;
};

class Integrator;
/// Each thread calls this for an integrator of its own. The view is that of one moment.
using MakeIntegrator = std::function<std::unique_ptr<Integrator>(const View&)>;

/// Draws the options' region with any integrator.
Rendered render_tiles(const View& view, const PixelFormat& format, const Progress& progress,
                      const MakeIntegrator& make_integrator);

/// All three draw the options' region.
Rendered render_colors(const View& view, const PixelFormat& format, const Progress& progress = {});

// These two take one ray through the middle of each pixel and of the lens, as the shutter opens,
// since a mean across an edge would be the depth or the normal of nothing. The edition's `Diagrams`
// says how they look.

Rendered render_depths(const View& view, double near, double far, const PixelFormat& format);

Rendered render_normals(const View& view, const PixelFormat& format);

/// Returns a copy that is zero outside the options' shard, whatever was drawn over the picture.
Picture only_own_tiles(const Picture& picture, const RenderOptions& options);

/// Whether a ray through the middle of any pixel hits anything. It stops at the first that does.
bool sees_anything(const View& view);

}  // namespace nr
