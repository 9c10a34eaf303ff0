#include "scene/materials/phong.h"

namespace nr {
namespace {

/// A surface gives back at most the light that it gets, so a large number is most likely a byte.
Color read_reflectance(FieldReader& fields, FieldName name, Color otherwise) {
  constexpr double kSurelyBytes = 20;
  const Color color = fields.color(name, otherwise);
  if (max_component(color) > kSurelyBytes) {
    fields.warning(name, "colours run from 0 to 1, not to 255; divide these by 255");
  }
  return color;
}

}  // namespace

Phong read_phong(FieldReader& fields, const PhongRules& rules,
                 std::shared_ptr<const Texture> texture) {
  Phong phong;
  phong.diffuse = read_reflectance(fields, "diffuseColor", grey(1));
  phong.specular = read_reflectance(fields, "specularColor", {});
  phong.exponent = fields.length("exponent", rules.default_exponent);
  phong.reflective = read_reflectance(fields, "reflectiveColor",
                                      rules.specular_reflects ? phong.specular : Color{});
  phong.transparent = read_reflectance(fields, "transparentColor", {});
  phong.refraction_index = fields.number("indexOfRefraction", 1);
  phong.emissive = fields.color("emissiveColor", {});
  phong.casts_shadows = fields.is_on("castShadows").value_or(true);
  phong.texture = std::move(texture);

  if (rules.diffuse_is_remainder && !fields.has("diffuseColor")) {
    // The remainder is grey, or red glass would be painted cyan.
    phong.diffuse = grey(std::max(1 - max_component(phong.reflective + phong.transparent), 0.0));
  }
  if (rules.has_fresnel_glass && fields.has("indexOfRefraction") &&
      !fields.has("transparentColor") && phong.refraction_index > 0) {
    phong.is_fresnel = true;
    phong.transparent = phong.reflective;
  }
  if (rules.has_plain_ambient) {
    phong.ambient = phong.diffuse;
  }
  if (rules.texture_replaces_diffuse && phong.texture) {
    phong.diffuse = grey(1);
    phong.uses_texture_alpha = false;
  }
  if (phong.refraction_index <= 0 && !is_black(phong.transparent)) {
    fields.error("indexOfRefraction", "an index of refraction is more than 0; glass has 1.5");
  }
  return phong;
}

bool has_alpha(const Phong& phong) {
  return phong.alpha < 1 || phong.opacity || phong.alpha_cutoff || phong.uses_vertex_alpha ||
         (phong.uses_texture_alpha && phong.texture && phong.texture->has_alpha());
}

double alpha_at(const Phong& phong, const TexturePlace& place) {
  // Interpolation leaves this much rounding in an alpha that is 0 or 1 all around.
  constexpr double kRounding = 1e-9;
  const Uv at = phong.mapping.place_of({place.u.value, place.v.value});
  const Repeats repeats = phong.mapping.repeats_at(place);
  double alpha = phong.uses_vertex_alpha ? phong.alpha * place.vertex_alpha : phong.alpha;
  if (phong.uses_texture_alpha && phong.texture && phong.texture->has_alpha()) {
    alpha *= std::isfinite(at.u + at.v) ? phong.texture->alpha(at, repeats) : 1;
  }
  if (phong.opacity) {
    alpha *= phong.opacity->mean(at, {}, {}, repeats).r;
  }
  alpha = alpha < kRounding ? 0 : (alpha > 1 - kRounding ? 1 : alpha);
  return phong.alpha_cutoff ? (alpha >= *phong.alpha_cutoff ? 1 : 0) : alpha;
}

}  // namespace nr
