#pragma once

#include <variant>

#include "scene/shapes/box.h"

namespace nr {

/// Every point within `radius` of the core, which is `box` shrunk by that much on every side.
struct RoundedBox {
  Box box;
  double radius = 0;  ///< This is above 0, and at most half of the shortest side.

  static constexpr std::array kWords{"Box"};
  /// With no radius it is a plain box.
  static std::variant<Box, RoundedBox> read(FieldReader& fields, std::string_view word);

  Bounds core() const;
  double area() const;
  std::optional<double> volume() const;
  Bounds bounds(const Affine& m) const;
  ShapeHit intersect(const Ray& ray, double t_min) const;
  LocalSurface surface(const ShapePoint& at) const;
  /// Each face's picture reaches to the middle of its round edges.
  TexturePlace texture_place(const ShapePoint& at, Vector outward) const;
};

}  // namespace nr
