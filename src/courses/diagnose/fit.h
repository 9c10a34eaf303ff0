// How well a render accounts for a picture from another renderer.
//
// Two right renderers differ: their rays cross a pixel at other places. So a pixel is also held
// against the range of the render's 3 x 3 pixels around it, which covers a shift of up to a pixel.
#pragma once

#include "courses/diagnose/tolerance.h"

namespace nr {

/// Each case is worse than the one before.
enum class Agreement {
  Exact,    ///< Within the tolerance of the render's own pixel.
  Shifted,  ///< Within the range around it.
  Noisy,    ///< Outside that range, by no more than random samples or a filter might put it.
  Wrong,
};

/// The canvases are of one size. `tolerance` is in levels.
Agreement agreement_at(const Canvas& picture, const Canvas& render, Pixel pixel, float tolerance);

/// Counts of pixels. Each includes those below it.
struct Fit {
  double pixels = 0;
  double inexact = 0;
  double unmatched = 0;  ///< Noisy or wrong.
  double wrong = 0;
  double solid = 0;  ///< Wrong, with only wrong pixels around.

  /// How many pixels would be wrong in a right picture, only by its random samples.
  double chance = 0;

  /// For ranking: less is better.
  double cost() const { return inexact / 4 + unmatched + wrong; }
  double percent_matched() const { return 100 * (1 - unmatched / pixels); }
};

Fit fit_of(const Canvas& picture, const Canvas& render, const FileTolerance& file_tolerance);

/// The pixels that agree no better than `best`.
std::vector<Pixel> pixels_at_best(Agreement best, const Canvas& picture, const Canvas& render,
                                  const FileTolerance& file_tolerance);

/// Whether nothing is left but the strays that any two renderers have.
bool is_faithful(const Fit& fit);

/// Whether `fit` mends most of a fault that `other` has, and one too large for chance.
bool improves_on(const Fit& fit, const Fit& other);

/// Whether any fit could improve on this one.
bool leaves_room(const Fit& fit);

/// Whether `fit` accounts for what the right render leaves. `subject` counts the picture's pixels
/// that are not background, since it is no feat to match the others.
bool explains(const Fit& fit, const Fit& right, double subject);

/// The pixels that are not of the commonest colour.
double subject_pixels(const Canvas& picture);

/// Whether all its pixels are alike, but for rounding.
bool is_one_color(const Canvas& canvas);

}  // namespace nr
