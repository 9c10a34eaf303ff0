// Allows for what a file format may have done to a picture: rounding, JPEG's blocks, or a palette.
#pragma once

#include <string_view>

#include "courses/diagnose/canvas.h"

namespace nr {

/// This many levels cover the error of floats, and truncation in place of rounding.
constexpr float kUsualTolerance = 2.5F;

/// Ringing and dither move single pixels far, but keep the mean of their neighbourhood. So such a
/// picture and its render are both blurred before they are compared.
struct FileTolerance {
  float tolerance = kUsualTolerance;  ///< This is in levels.
  // Brightness and colour are blurred this often by the kernel 1 2 1, across and down.
  int brightness_blurs = 0;
  int color_blurs = 0;  ///< This is at least `brightness_blurs`.
  /// Dither may move one pixel by this many levels, before any blur.
  float grain = 0;
  /// A small patch may be off by this many more levels. Programs differ on which faint rays
  /// `-weight` cuts off, and such rays come in patches.
  float patch_slack = 0;
  double strays = 0.002;  ///< This share of the pixels may be wrong, if they are scattered.
};

/// `file` is the picture's bytes, and `render` the right picture.
FileTolerance file_tolerance_for(std::string_view file, const Canvas& picture,
                                 const Canvas& render);

Canvas softened(Canvas canvas, const FileTolerance& file_tolerance);

}  // namespace nr
