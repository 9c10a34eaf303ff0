#include "scene/materials/physical.h"

#include <fmt/format.h>

#include "scene/materials/phong.h"

namespace nr {
namespace {

double read_share(FieldReader& fields, FieldName name, double otherwise) {
  const double share = fields.number(name, otherwise);
  // An animated value may overshoot a little, as a smooth track does.
  if ((share < 0 || share > 1) && !fields.is_computed(name)) {
    fields.error(name,
                 fmt::format("{} runs from 0 to 1, not {:g}", fields.quoted_word(name), share));
  }
  return std::clamp(share, 0.0, 1.0);
}

Color read_shares(FieldReader& fields, FieldName name, Color otherwise) {
  const Color color = fields.color(name, otherwise);
  if ((min_component(color) < 0 || max_component(color) > 1) && !fields.is_computed(name)) {
    fields.error(name, fields.quoted_word(name) +
                           " is a share of the light, so each of its numbers runs from 0 to 1");
  }
  return {std::clamp(color.r, 0.0, 1.0), std::clamp(color.g, 0.0, 1.0),
          std::clamp(color.b, 0.0, 1.0)};
}

Color read_absorption(FieldReader& fields) {
  const Color left = read_shares(fields, "absorptionColor", grey(1));
  const double distance = fields.number("absorptionDistance", 1);
  if (distance <= 0) {
    fields.error("absorptionDistance",
                 "'absorptionDistance' is how far inside white has become 'absorptionColor', and "
                 "must be more than 0");
    return {};
  }
  const auto rate = [&](double share) { return -std::log(std::max(share, 1e-12)) / distance; };
  return {rate(left.r), rate(left.g), rate(left.b)};
}

/// Mirrors under Whitted are sharp, so the rougher a metal is, the more of it is drawn as paint.
void add_sharp_shine(double metal, double roughness, double specular, Phong& phong) {
  constexpr double kPlainReflectance = 0.04;  // A surface that is no metal has this, seen head on.
  constexpr double kPolished = 0.2;
  constexpr double kMostMirror = 0.8;  // With nothing around it, a whole mirror could not be seen.
  const Color head_on =
      mix(grey(specular * kPlainReflectance), phong.diffuse * mean_texel(phong.texture), metal);
  // The Blinn lobe of the same width (Walter et al. 2007), and its peak when it conserves energy.
  phong.exponent = std::clamp(2 / std::pow(std::max(roughness, 0.01), 4) - 2, 1.0, 2000.0);
  const double peak = (1 - roughness * roughness) * (phong.exponent + 8) / 8;
  phong.specular =
      std::min(peak, 1 / std::max(max_component(head_on), kPlainReflectance)) * head_on;
  const double polish = kMostMirror * (1 - roughness) * (1 - roughness);
  if (metal > kPlainReflectance || roughness < kPolished) {
    phong.reflective = polish * head_on;
    phong.diffuse = (1 - metal * polish) * phong.diffuse;
  }
}

}  // namespace

std::array<Coordinate, 2> TextureSlot::coordinates_at(const TexturePlace& place) const {
  const std::array<Coordinate, 2> own =
      uses_second_uvs && place.second ? *place.second : std::array{place.u, place.v};
  const auto along = [&](Vector row, bool does_repeat) {
    return Coordinate{
        row.x * own[0].value + row.y * own[1].value + row.z,
        as_normal(row.x * as_vector(own[0].gradient) + row.y * as_vector(own[1].gradient)),
        does_repeat};
  };
  return {along(rows[0], repeats.u && own[0].repeats), along(rows[1], repeats.v && own[1].repeats)};
}

bool Physical::has_texture() const {
  return color_texture.texture || emissive_texture.texture || transmission_texture.texture ||
         roughness_texture.texture || metallic_texture.texture || normal_texture.texture ||
         specular_texture.texture || translucency_texture.texture || clearcoat_texture.texture ||
         clearcoat_roughness_texture.texture;
}

Phong read_physical(FieldReader& fields, const PhysicalTextures& textures) {
  Physical physical;
  // A texture stands for the value itself, unless a factor is written too.
  physical.color = read_shares(fields, "color", textures.color ? grey(1) : physical.color);
  physical.metallic = read_share(fields, "metallic", 0);
  physical.roughness = read_share(fields, "roughness", textures.roughness ? 1 : physical.roughness);
  physical.specular = read_share(fields, "specular", 1);
  physical.transmission = read_share(fields, "transmission", 0);
  physical.refraction_index = fields.number("indexOfRefraction", physical.refraction_index);
  if (physical.refraction_index <= 0) {
    fields.error("indexOfRefraction", "an index of refraction is more than 0; glass has 1.5");
    physical.refraction_index = 1;
  }
  physical.is_thin = fields.is_on("thin").value_or(false);
  physical.absorption = read_absorption(fields);
  if (fields.has("absorptionColor") && (!fields.has("transmission") || physical.is_thin)) {
    fields.warning(
        "absorptionColor",
        "'absorptionColor' tints light inside glass, so it needs 'transmission', and no 'thin'");
  }
  physical.translucency = read_share(fields, "translucency", 0);
  physical.clearcoat = read_share(fields, "clearcoat", 0);
  physical.clearcoat_roughness = read_share(fields, "clearcoatRoughness", 0);
  physical.emissive = fields.color("emissiveColor", {});
  physical.color_texture.texture = textures.color;
  physical.normal_texture.texture = textures.normal;
  physical.roughness_texture.texture = textures.roughness;
  Phong phong = phong_from(physical);
  phong.casts_shadows = fields.is_on("castShadows").value_or(true);
  return phong;
}

Phong phong_from(const Physical& physical) {
  Phong phong;
  phong.physical = {std::make_shared<const Physical>(physical)};
  phong.diffuse = physical.color;
  phong.texture = physical.color_texture.texture;
  phong.emissive = physical.emissive;
  phong.glow = physical.emissive_texture.texture;
  phong.is_thin = true;
  const auto scaled = [](double factor, double texel) {
    return std::clamp(factor * texel, 0.0, 1.0);
  };
  const double metal = scaled(physical.metallic, mean_texel(physical.metallic_texture.texture).b);
  add_sharp_shine(metal,
                  scaled(physical.roughness, mean_texel(physical.roughness_texture.texture).g),
                  physical.specular, phong);
  const double glass = (1 - metal) * physical.transmission;
  if (glass > 0) {
    phong.transparent = glass * physical.color;
    phong.diffuse = (1 - glass) * phong.diffuse;
    phong.texture_tints_glass = true;
    phong.transmission = physical.transmission_texture.texture;
    if (!physical.is_thin) {
      phong.is_thin = false;
      phong.refraction_index = physical.refraction_index;
      phong.absorption = physical.absorption;
    }
  }
  return phong;
}

Color mean_texel(const std::shared_ptr<const Texture>& texture) {
  constexpr double kWide = 1e6;
  return texture ? texture->mean({}, {kWide, 0}, {0, kWide}) : grey(1);
}

}  // namespace nr
