// Numbers and places for people to read.
#pragma once

#include <string>

#include "scene/graph/walk.h"

namespace nr {

/// Seven digits.
std::string figure(double value);

/// "(1, 0, 2.5)". A part that is only rounding beside the others shows as 0.
std::string figures(Vector triple);
template <class Kind>
std::string figures(Triple<Kind> triple) {
  return figures(as_vector(triple));
}
inline std::string figures(Color color) {
  return figures(Vector{color.r, color.g, color.b});
}

/// "car.txt:12", or nothing for a node that no text made.
std::string place_text(const Node& node);

/// The path of the node at the end of a route; or where nothing on the way has a name, such as
/// "the Sphere at car.txt:12".
std::string route_text(const Node& root, const Route& route);

/// Four lines, each after `indent`.
std::string matrix_text(const Affine& matrix, std::string_view indent);

}  // namespace nr
