// Unrounded pictures, and the statistics that tests of light need.
#pragma once

#include <functional>

#include "job/load.h"
#include "support/scenes.h"

namespace nr::test {

/// Returns the view of a square picture. The scene's own settings give all else.
View square_view(const std::string& text, int side, int samples, const Inputs& inputs = {});
Picture floats_of(const View& view);

Color mean_color(const Picture& picture);
/// Returns the root of the mean squared difference, over all channels.
double rms_difference(const Picture& a, const Picture& b);

/// Draws directions, and compares them with a density by Pearson's test. Returns how many standard
/// deviations the statistic lies above its mean. `draw` may give none, as the density may sum to
/// less than 1.
double chi_square_excess(const std::function<std::optional<Vector>()>& draw,
                         const std::function<double(Vector)>& pdf);

}  // namespace nr::test
