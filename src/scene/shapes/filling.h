// Cuts the inside of closed outlines into triangles.
#pragma once

#include <optional>

#include "scene/shapes/mesh.h"

namespace nr {

/// A closed polygon in the xy plane, which may run either way.
using Contour = std::vector<Point>;

/// The inside is where an odd number of contours lie around a point.
struct Filling {
  using Edge = std::array<std::uint32_t, 2>;

  /// Two edges that cross or touch.
  struct Clash {
    std::array<Edge, 2> edges;
    bool is_crossing;
  };

  std::vector<Point> points;  ///< These are all the contours' points, in order.
  std::vector<std::uint32_t> contour_of_point;
  std::optional<Clash> clash;  ///< With one, what follows is incomplete.

  std::vector<Mesh::Corners> triangles;  ///< They are anticlockwise, and no point lies on a side.
  std::vector<Edge> edges;               ///< Each has the inside on its left.
  std::vector<bool> is_hole;             ///< By contour.
};

/// Each contour has 3 or more finite points. This takes n log n time, and its decisions are exact.
Filling fill_contours(std::span<const Contour> contours);

}  // namespace nr
