// Decides whether two pictures show the same thing. Errors are in levels, 255 from black to white.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "image/picture.h"

namespace nr {

struct Tolerance {
  double levels = 0;  ///< Each channel may differ by this much.
  /// This percentage of the pixels may differ by more, if they are scattered or lie along edges.
  double stray_percent = 0;
  /// A stray must also be explained by an edge that moved by less than a pixel.
  bool wants_moved_edges = false;
  bool is_statistical = false;  ///< The pictures are noisy, and the rest does not count.
};

struct Pixel {
  int x = 0;
  int y = 0;

  bool operator==(const Pixel&) const = default;
};

/// A patch is a set of differing pixels that lie near one another.
struct Patch {
  Pixel corner;  ///< This is the top left of the box around them.
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
  /// A statistical test sets these: the second picture's light over the first's, and what of.
  double ratio = 1;
  std::string_view channel = {};  ///< This is empty for all three colours.
};

/// The smallest changes that a statistical test would have found, as shares of the light.
struct Sensitivity {
  double overall = 0;  ///< This is for a change of the whole picture.
  double local = 0;    ///< This is for a change of one typical square of `side` pixels.
  int side = 0;
  double clipped = 0;  ///< In this share of the picture, white may hide a loss of light.
};

struct Comparison {
  bool is_same = false;
  std::string reason;        ///< Says why they differ, or what was forgiven.
  bool has_figures = false;  ///< The sizes are equal, so the rest is set.

  std::int64_t differing_pixels = 0;  ///< These differ by more than the tolerance.
  double max_error = 0;
  double mean_error = 0;  ///< The mean includes alpha only if that differs anywhere.
  double psnr = 0;        ///< This is in decibels, and infinite for equal pictures.
  Pixel worst;
  std::vector<Patch> patches;  ///< The largest comes first, or the surest of a statistical test.
  std::optional<Sensitivity> sensitivity;
};

/// A picture with no alpha is opaque. The colour of a pixel that is wholly transparent is ignored.
/// No tolerance forgives a value that is NaN or infinite, unless the other picture has the same.
Comparison compare(const Picture& a, const Picture& b, const Tolerance& tolerance);

/// Lists the pixels that show a value which is NaN or infinite, row by row.
std::vector<Pixel> non_finite_pixels(const Picture& picture);

/// Draws `a` in dim grey, with differences from yellow for the least to red for the largest. Those
/// within the tolerance are blue. A statistical test's shows its patches. The sizes must be equal.
Picture heat_map(const Picture& a, const Picture& b, const Tolerance& tolerance);

}  // namespace nr
