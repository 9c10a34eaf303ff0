// Shadow acne falls where rounding puts it, so no render can match it pixel for pixel.
#pragma once

#include "courses/diagnose/canvas.h"
#include "courses/diagnose/tolerance.h"

namespace nr {

/// Renders of one view in which some lights reach nothing.
struct LostLights {
  std::vector<Canvas> renders;  ///< In the first, no light does.
  /// A pixel may lie anywhere between the first and the lit value, as it does when it is the mean
  /// of several rays, or when there are too many lights for a render of each choice.
  bool allows_between = false;
};

/// `lit`, with those pixels of the picture that show lights lost. If they are not speckled among
/// lit ones, they are shadows or some other fault, and the result is just `lit`.
Canvas with_acne_of(const Canvas& picture, const Canvas& lit, const LostLights& lost,
                    const FileTolerance& file_tolerance);

}  // namespace nr
