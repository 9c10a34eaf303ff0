#include <fmt/core.h>

#include "evaluate/leaves.h"
#include "evaluate/steps.h"

namespace nr {
namespace {

/// A unit vector, from `direction` or `lookAt`.
Vector aim_from(Point origin, Vector otherwise, Fields& fields) {
  if (!fields.has(Keyword::To)) {
    return fields.direction(Keyword::Direction, otherwise);
  }
  if (fields.has(Keyword::Direction)) {
    fields.error(Keyword::To, "'lookAt' and 'direction' both say where this points; remove one");
  }
  const Vector aim = unit(fields.point(Keyword::To, {}) - origin);
  if (!is_finite(aim)) {
    fields.error(Keyword::To,
                 fmt::format("this {} stands on the point that it looks at; move it away",
                             fields.block().word()));
    return otherwise;
  }
  return aim;
}

Beam read_beam(Point position, Fields& fields) {
  const Beam usual;
  const Beam beam{aim_from(position, usual.direction, fields),
                  fields.number(Keyword::Angle, usual.angle),
                  fields.number(Keyword::Softness, usual.softness)};
  if (beam.angle < 0 || beam.angle > 360) {
    fields.error(
        Keyword::Angle,
        fmt::format("'angle' is the full cone in degrees, from 0 to 360, not {:g}", beam.angle));
  }
  if (beam.softness < 0 || beam.softness > 1) {
    fields.error(
        Keyword::Softness,
        fmt::format("'softness' is a share of the cone, from 0 to 1, not {:g}", beam.softness));
  }
  return beam;
}

Perspective read_perspective(Fields& fields) {
  const double angle = fields.number(Keyword::Angle, Perspective{}.angle);
  if (angle <= 0 || angle >= 180) {
    fields.error(Keyword::Angle, fmt::format("'angle' is the field of view in degrees, between 0 "
                                             "and 180, not {:g}; try 40",
                                             angle));
  }
  return {angle};
}

Orthographic read_orthographic(Fields& fields) {
  const double size = fields.number(Keyword::Size, Orthographic{}.size);
  if (size <= 0) {
    fields.error(Keyword::Size, "'size' is the width of the view, and must be more than 0");
  }
  return {size};
}

}  // namespace

Light read_light(Fields& fields) {
  const Color color = fields.color(Keyword::Color, grey(1));
  if (fields.block().keyword() == Keyword::DirectionalLight) {
    return DirectionalLight{fields.direction(Keyword::Direction, DirectionalLight{}.direction),
                            color};
  }
  PointLight light{fields.point(Keyword::Position, {}), color,
                   fields.vector(Keyword::Attenuation, {1, 0, 0}), std::nullopt};
  if (light.attenuation == Vector{}) {
    fields.error(Keyword::Attenuation,
                 "the light is divided by its attenuation, which cannot be "
                 "0 0 0; for a light that does not fade, write 1 0 0");
  }
  if (fields.block().keyword() == Keyword::SpotLight) {
    light.beam = read_beam(light.position, fields);
  }
  return light;
}

Camera read_camera(Fields& fields) {
  Camera camera;
  camera.center = fields.point(Keyword::Center, camera.center);
  camera.direction = aim_from(camera.center, camera.direction, fields);
  camera.up = up_across(camera.direction, fields);
  if (fields.block().keyword() == Keyword::PerspectiveCamera) {
    camera.lens = read_perspective(fields);
  } else {
    camera.lens = read_orthographic(fields);
  }
  return camera;
}

Background read_background(Fields& fields) {
  const auto color_if_given = [&](Keyword keyword) {
    return fields.has(keyword) ? std::optional(fields.color(keyword, {})) : std::nullopt;
  };
  return {color_if_given(Keyword::Color), color_if_given(Keyword::AmbientLight)};
}

}  // namespace nr
