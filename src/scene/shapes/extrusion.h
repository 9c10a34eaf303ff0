// Outlines in the xy plane, drawn out from z = 0 into closed meshes.
#pragma once

#include <string>
#include <variant>

#include "scene/shapes/filling.h"
#include "scene/shapes/mesh_shape.h"

namespace nr {

/// The filling has no clash. `is_on_curve` is empty, or says by point where the sides are smooth
/// unless they turn sharply. A texture covers the outline's box once, as seen from +z.
Mesh extruded(const Filling& filling, double depth, const std::vector<bool>& is_on_curve = {});

/// Leaves out each point that repeats the one before it, or at the end the first.
Contour without_repeats(const Contour& contour);

/// Words the filling's clash as in "the edge from [0 0] to [1 1] crosses the one from ...".
std::string clash_text(const Filling& filling);

struct ContourFault {
  std::size_t contour;
  std::string message;
};

/// The first contour is the outline, and the others are its holes. The depth is above 0.
std::variant<MeshShape, ContourFault> checked_extrusion(std::vector<Contour> contours,
                                                        double depth);

}  // namespace nr
