#include <fmt/format.h>

#include "base/limits.h"
#include "language/statements/leaves.h"
#include "language/statements/steps.h"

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

/// The courses' one number for how a light fades, as the three of `attenuation`.
Vector read_falloff(Fields& fields, const Conventions& conventions) {
  constexpr double kComponentDefault = 20;
  const bool is_component = fields.block().keyword() == Keyword::LightComponent;
  const double falloff = fields.length(Keyword::Falloff, is_component ? kComponentDefault : 0);
  if (conventions.falloff_adds_one && !is_component) {
    return {1, 0, falloff};
  }
  if (falloff == 0 && !fields.depends_on_time()) {
    fields.warning(
        Keyword::Falloff,
        fmt::format("the course's program divides this light by {0} times its distance squared, "
                    "and its {0} is 0; here it does not fade at all",
                    is_component ? "attenuation" : "falloff"));
  }
  return falloff > 0 ? Vector{0, 0, falloff} : Vector{1, 0, 0};
}

Vector read_attenuation(Fields& fields, const Conventions& conventions) {
  if (!fields.has(Keyword::Attenuation)) {
    return read_falloff(fields, conventions);
  }
  if (fields.has(Keyword::Falloff)) {
    fields.error(Keyword::Falloff,
                 "'falloff' and 'attenuation' both say how this light fades; remove one");
  }
  return fields.vector(Keyword::Attenuation, {1, 0, 0});
}

std::optional<PictureSize> read_picture_size(Fields& fields) {
  if (fields.has(Keyword::Width) != fields.has(Keyword::Height)) {
    fields.error(
        fields.has(Keyword::Width) ? Keyword::Width : Keyword::Height,
        "a camera's 'width' and 'height' are the picture's size in pixels; give both or neither");
  }
  const PictureSize size{fields.whole(Keyword::Width, 1, 1, limits::kPictureSide),
                         fields.whole(Keyword::Height, 1, 1, limits::kPictureSide)};
  return fields.has(Keyword::Width) ? std::optional(size) : std::nullopt;
}

Perspective read_perspective(Fields& fields) {
  const double angle = fields.number(Keyword::Angle, Perspective{}.angle);
  if (angle <= 0 || angle >= 180) {
    fields.error(
        Keyword::Angle,
        fmt::format("{} is the field of view in degrees, between 0 and 180, not {:g}; try 40",
                    fields.quoted_word(Keyword::Angle), angle));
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

Light read_light(Fields& fields, const Conventions& conventions) {
  const Color color = fields.color(Keyword::Color, grey(1));
  if (kind_of_leaf(fields) == Keyword::DirectionalLight) {
    return DirectionalLight{fields.direction(Keyword::Direction, DirectionalLight{}.direction),
                            color};
  }
  PointLight light{fields.point(Keyword::Position, {}), color,
                   read_attenuation(fields, conventions), std::nullopt};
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
  camera.written_up = fields.vector(Keyword::Up, camera.up);
  camera.size = read_picture_size(fields);
  if (fields.block().keyword() == Keyword::PerspectiveCamera) {
    camera.lens = read_perspective(fields);
  } else {
    camera.lens = read_orthographic(fields);
  }
  return camera;
}

Background read_background(Fields& fields, Assets& assets) {
  const auto color_if_given = [&](Keyword keyword) {
    return fields.has(keyword) ? std::optional(fields.color(keyword, {})) : std::nullopt;
  };
  const std::optional<Statement> folder = fields.block().field(Keyword::CubeMap);
  return {color_if_given(Keyword::Color), color_if_given(Keyword::AmbientLight),
          folder ? assets.cube_map(*folder, fields.reporter()) : nullptr};
}

}  // namespace nr
