// Measures how well a render accounts for a picture from another renderer.
//
// Two right renderers differ, since their rays cross a pixel at other places. So a pixel is also
// held against the range of the render's 3 x 3 pixels around it, which covers a shift of a pixel.
#pragma once

#include "courses/diagnose/tolerance.h"

namespace nr {

/// Grades a pixel of the picture against the render, from best to worst.
enum class Agreement {
  Exact,    ///< It is within the tolerance of the render's own pixel.
  Shifted,  ///< It is within the range of the render's pixels around it.
  Noisy,    ///< It is outside that range, but random samples or a filter might put it there.
  Ringing,  ///< It is faintly off beside a strong edge, which counts only in a solid patch.
  Wrong,
};

/// The canvases are of one size. `tolerance` is in levels.
Agreement agreement_at(const Canvas& picture, const Canvas& render, Pixel pixel, float tolerance);

/// Counts pixels by their agreement. Each count includes those below it.
struct Fit {
  double pixels = 0;
  double inexact = 0;
  double unmatched = 0;  ///< These are noisy or wrong.
  double wrong = 0;
  double solid = 0;  ///< These are wrong, and have only wrong pixels around them.

  /// Random samples alone would make this many pixels of a right picture wrong.
  double chance = 0;
  double strays = 0;  ///< This many more are forgiven.

  /// Ranks fits: a lower cost is better.
  double cost() const { return inexact / 4 + unmatched + wrong; }
  double percent_matched() const { return 100 * (1 - unmatched / pixels); }
};

Fit fit_of(const Canvas& picture, const Canvas& render, const FileTolerance& file_tolerance);

/// Lists the pixels that agree no better than `best`.
std::vector<Pixel> pixels_at_best(Agreement best, const Canvas& picture, const Canvas& render,
                                  const FileTolerance& file_tolerance);

/// Says whether the fit leaves only the strays that any two renderers have.
bool is_faithful(const Fit& fit);

/// Says whether `fit` mends most of a fault of `other` that is too large for chance.
bool improves_on(const Fit& fit, const Fit& other);

/// Says whether any fit could improve on this one.
bool leaves_room(const Fit& fit);

/// Says whether `fit` accounts for what the right render leaves. `subject` counts the picture's
/// pixels that are not background, since it is no feat to match the others.
bool explains(const Fit& fit, const Fit& right, double subject);

/// Counts the pixels that are not of the commonest colour.
double subject_pixels(const Canvas& picture);

/// Says whether all the pixels are alike, but for rounding.
bool is_one_color(const Canvas& canvas);

}  // namespace nr
