#include <fmt/format.h>

#include "base/limits.h"
#include "language/statements/leaves.h"
#include "language/statements/private_fields.h"
#include "language/statements/steps.h"

namespace nr {
namespace {

/// The courses' one number for how a light fades, as the three of `attenuation`.
Vector read_falloff(Fields& fields, const LanguageRules& rules) {
  constexpr double kComponentDefault = 20;
  const bool is_component = fields.block().keyword() == Keyword::LightComponent;
  const double falloff = fields.length(Keyword::Falloff, is_component ? kComponentDefault : 0);
  if (rules.falloff_adds_one && !is_component) {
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

Vector read_attenuation(Fields& fields, const LanguageRules& rules) {
  if (!fields.has(Keyword::Attenuation)) {
    return read_falloff(fields, rules);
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

}  // namespace

Light read_light(Fields& fields, const LanguageRules& rules) {
  Light light = kind_of_leaf(fields) == Keyword::DirectionalLight
                    ? Light(read_directional_light(fields))
                    : read_point_light(fields, read_attenuation(fields, rules),
                                       fields.block().keyword() == Keyword::SpotLight);
  apply_private_fields(fields, light);
  return light;
}

Camera read_sized_camera(Fields& fields) {
  Camera camera = read_camera(fields, fields.block().keyword() == Keyword::PerspectiveCamera);
  camera.size = read_picture_size(fields);
  apply_private_fields(fields, camera);
  return camera;
}

Background read_background(Fields& fields, Assets& assets) {
  Background background = read_background_colors(fields);
  if (const std::optional<WrittenText> folder = fields.text(Keyword::CubeMap)) {
    background.cube_map = assets.cube_map(*folder, fields.reporter());
  }
  if (const std::optional<WrittenText> path = fields.text(Keyword::Map)) {
    background.map = assets.texture(*path, fields.reporter());
  }
  if (fields.has(Keyword::Map) && fields.has(Keyword::CubeMap)) {
    fields.error(Keyword::Map, "'map' and 'cubeMap' both say what the sky shows; remove one");
  } else if (fields.has("strength") && !fields.has(Keyword::Map) && !fields.has(Keyword::CubeMap)) {
    fields.warning("strength", "'strength' multiplies a map, and this Background has none");
  }
  return background;
}

}  // namespace nr
