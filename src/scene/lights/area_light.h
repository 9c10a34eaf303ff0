#pragma once

#include "scene/builder.h"

namespace nr {

/// An area light is a rectangle in a material of its own, so rays hit it and transforms size it as
/// they do any shape. `span` is where it was written.
inline Group read_area_light(FieldReader& fields, SceneBuilder& builder, const Span& span) {
  const Rectangle rectangle =
      Rectangle::read_facing(fields, fields.direction("direction", {0, -1, 0}), "AreaLight");
  Phong phong;
  phong.diffuse = {};
  phong.emissive = fields.color("color", grey(1));
  phong.is_area_light = true;
  return {GroupKind::AreaLight,
          false,
          {},
          {{builder.add(Shape(rectangle), {.span = span}), make_material(phong)}}};
}

}  // namespace nr
