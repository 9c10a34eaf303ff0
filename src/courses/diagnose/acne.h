// Shadow acne falls where rounding puts it, so no render can match it pixel for pixel.
#pragma once

#include "courses/diagnose/canvas.h"
#include "courses/diagnose/tolerance.h"

namespace nr {

/// Holds renders of one view in which some lights are switched off.
struct LostLights {
  std::vector<Canvas> renders;  ///< In the first, all lights are off.
  /// A pixel may lie anywhere between unlit and lit, as it does when it is the mean of several
  /// rays, or when there are too many lights for a render of each choice.
  bool allows_between = false;
};

/// Returns `lit`, with those pixels of the picture copied in that have lost lights. If they are not
/// speckled among lit ones, they are shadows or some other fault, and none is copied.
Canvas with_acne_of(const Canvas& picture, const Canvas& lit, const LostLights& lost,
                    const FileTolerance& file_tolerance);

}  // namespace nr
