// A shape as a standard one of size 1 and a matrix, so that all boxes share one mesh file.
#pragma once

#include <optional>
#include <string_view>
#include <tuple>

#include "scene/shapes/shape.h"

namespace nr {

enum class PrototypeKind { Sphere, Box, Cone, Tube, Capsule, Disk, Torus, Triangle, RoundedBox };

/// What no matrix can change about a shape. A round one stands on the y axis.
struct Prototype {
  PrototypeKind kind = PrototypeKind::Box;
  /// The radii at the base and the top of a cone, or of a tube, which has no caps. A torus's major
  /// and minor radii. A capsule's radius and height. A rounded box's radius, and its core's sides.
  std::array<double, 4> proportions{};

  bool operator<(const Prototype& other) const {
    return std::tie(kind, proportions) < std::tie(other.kind, other.proportions);
  }
};

struct PlacedPrototype {
  Prototype prototype;
  Affine local_from_prototype;
};

/// Nothing for a plane or a mesh, and for a shape with no area.
std::optional<PlacedPrototype> prototype_of(const Shape& shape);

/// Returns the name for a prototype's file.
std::string_view name_of(const Prototype& prototype);

}  // namespace nr
