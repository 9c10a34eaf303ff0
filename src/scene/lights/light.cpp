#include "scene/lights/light.h"

#include "base/overloaded.h"

#include <fmt/format.h>

namespace nr {
namespace {

Beam read_beam(Point position, FieldReader& fields) {
  const Beam usual;
  const Beam beam{read_aim(fields, "SpotLight", position, usual.direction),
                  fields.number("angle", usual.angle), fields.number("softness", usual.softness)};
  if (beam.angle < 0 || beam.angle > 360) {
    fields.error(
        "angle",
        fmt::format("'angle' is the full cone in degrees, from 0 to 360, not {:g}", beam.angle));
  }
  if (beam.softness < 0 || beam.softness > 1) {
    fields.error("softness", fmt::format("'softness' is a share of the cone, from 0 to 1, not {:g}",
                                         beam.softness));
  }
  return beam;
}

}  // namespace

DirectionalLight read_directional_light(FieldReader& fields) {
  const DirectionalLight light{fields.direction("direction", DirectionalLight{}.direction),
                               fields.color("color", grey(1)), fields.length("spread", 0)};
  if (light.spread > 180) {
    fields.error("spread", fmt::format("'spread' is the full angle of the light's disc in degrees, "
                                       "from 0 to 180, not {:g}; the sun's is 0.5",
                                       light.spread));
  }
  return light;
}

PointLight read_point_light(FieldReader& fields, Vector attenuation, bool has_beam) {
  PointLight light{fields.point("position", {}), fields.color("color", grey(1)), attenuation,
                   std::nullopt};
  if (attenuation == Vector{}) {
    fields.error("attenuation",
                 "the light is divided by its attenuation, which cannot be 0 0 0; for a light that "
                 "does not fade, write 1 0 0");
  }
  light.radius = fields.length("radius", 0);
  if (has_beam) {
    light.beam = read_beam(light.position, fields);
  }
  return light;
}

Light operator*(const Affine& outer_from_local, const Light& light) {
  return std::visit(Overloaded{
                        [&](DirectionalLight moved) -> Light {
                          moved.direction = unit(outer_from_local * moved.direction);
                          return moved;
                        },
                        [&](PointLight moved) -> Light {
                          moved.position = outer_from_local * moved.position;
                          moved.radius *= std::cbrt(std::abs(determinant(outer_from_local)));
                          if (moved.beam) {
                            moved.beam->direction = unit(outer_from_local * moved.beam->direction);
                          }
                          return moved;
                        },
                    },
                    light);
}

std::string_view kind_of(const Light& light) {
  if (const auto* point = std::get_if<PointLight>(&light)) {
    return point->beam ? "SpotLight" : "PointLight";
  }
  return "DirectionalLight";
}

}  // namespace nr
