// Points on a shape, as seen from another point. All is in the shape's own frame. A shape that
// these do not know, such as a plane, still lights a scene through the rays that happen to hit it.
#pragma once

#include <optional>

#include "render/warp.h"
#include "scene/shapes/shape.h"

namespace nr {

/// Returns about the area of the moved shape, or 0 if it cannot be sampled.
double sampled_area(const Shape& shape, const Affine& outer_from_local);

/// Returns about the factor by which the matrix scales areas of every facing.
double area_scale(const Affine& matrix);

struct ShapeSample {
  ShapePoint at;
  double pdf = 0;  ///< This is by solid angle. It is 0 or not finite for a sample of no use.
};

ShapeSample sample_shape(const Shape& shape, Point from, Uv u);

/// Returns the density that `sample_shape` has at a point of the shape.
double shape_pdf(const Shape& shape, Point from, const ShapePoint& at);

}  // namespace nr
