// How far away the things are that a view shows.
#pragma once

#include "job/job.h"
#include "render/view.h"

namespace nr {

/// Returns the distance along the view to what is seen at a place, in pixels from the top left.
std::optional<double> depth_at(const View& view, double x, double y);

/// Returns a range that holds what is seen, but for a far horizon, in few enough digits to type.
DepthOutput depths_across(const View& view);

}  // namespace nr
