#pragma once

#include <set>

#include "scene/shapes/filling.h"

namespace nr {

/// Gathers a glyph's contours, in the font's own units. They may overlap and run either way: the
/// inside is wherever their winding number is not 0.
class GlyphOutline {
 public:
  void start_contour() { contours_.emplace_back(); }
  /// Adds a Bezier piece by the 1 to 3 controls that follow the contour's last point. Returns false
  /// once the outline is past what any real glyph needs.
  bool add_piece(std::span<const Point> controls);

  /// Returns a closed mesh of depth 1, whose x and y are divided by `unit_length`. A blank has no
  /// triangles. There is none if the contours cannot be untangled.
  std::optional<Mesh> to_mesh(double unit_length) const;

 private:
  bool add_point(Point point);

  std::vector<Contour> contours_;
  std::set<std::pair<double, double>> on_curves_;
  int points_ = 0;
  int reversals_ = 0;  ///< The contours have turned between up and down this often.
  bool is_rising_ = false;
};

}  // namespace nr
