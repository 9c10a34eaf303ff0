#pragma once

#include <memory>
#include <optional>

#include "image/texture.h"
#include "scene/materials/physical.h"

namespace nr {

/// How a texture lies on a surface: the options of an MTL file's `map_Kd`.
struct TextureMapping {
  Uv scale{1, 1};
  Uv offset;
  Repeats repeats;
  // A texel t counts as base + gain t.
  double base = 0;
  double gain = 1;

  Uv place_of(Uv on_surface) const {
    return {scale.u * on_surface.u + offset.u, scale.v * on_surface.v + offset.v};
  }
  /// A shape's own coordinates may end at the picture's edge, unless this moves them past it.
  Repeats repeats_at(const TexturePlace& place) const {
    const bool is_moved = scale != Uv{1, 1} || offset != Uv{};
    return {(is_moved || place.u.repeats) && repeats.u, (is_moved || place.v.repeats) && repeats.v};
  }
  bool operator==(const TextureMapping&) const = default;
};

/// The courses' plain material.
struct Phong {
  Color diffuse = grey(1);
  Color specular;
  double exponent = 1;
  Color reflective;
  Color transparent;
  double refraction_index = 1;
  Color emissive;
  bool casts_shadows = true;
  std::shared_ptr<const Texture> texture;  ///< If set, this multiplies `diffuse`.
  std::shared_ptr<const Texture> glow;     ///< If set, this multiplies `emissive`.
  TextureMapping mapping;
  bool uses_vertex_colors = false;  ///< A mesh's own, which multiply `diffuse`.

  /// The share of rays that the surface stops at all. See `alpha_at`.
  double alpha = 1;
  bool uses_texture_alpha = true;
  bool uses_vertex_alpha = false;
  std::shared_ptr<const Texture> opacity;  ///< If any, its red multiplies `alpha`.
  std::optional<double> alpha_cutoff;      ///< If any, alpha is 1 from here up, and 0 below.

  // These come from glTF.
  bool is_one_sided = false;   ///< Only shadow rays hit its back.
  bool is_unlit = false;       ///< It emits its diffuse colour, and reflects nothing.
  bool is_thin = false;        ///< It is a sheet, with no medium behind it.
  bool is_srgb_coded = false;  ///< Its colours have the sRGB curve on them, and alpha does not.
  bool texture_tints_glass = false;
  /// If any, its red multiplies `transparent`, and what that loses is diffuse.
  std::shared_ptr<const Texture> transmission;
  Color absorption;  ///< Light keeps exp(-absorption d) of itself over d world units inside.

  /// What ambient light sees, where that is not the diffuse colour.
  std::optional<Color> ambient;
  /// `reflective` and `transparent` are one colour, which the angle shares out between them.
  bool is_fresnel = false;

  bool is_area_light = false;  ///< It emits from its front alone, and lights in every integrator.
  /// If set, the path integrator draws this, and takes from above only alpha, sides and medium.
  PhysicalPtr physical = {};

  bool operator==(const Phong&) const = default;
};

/// What a material's fields mean. The values given here are those of `native`.
struct PhongRules {
  double default_exponent = 1;
  bool diffuse_is_remainder = true;  ///< By default it is what mirror and glass leave, and not 1.
  bool specular_reflects = false;    ///< `specularColor` is the mirror's colour too.
  bool has_fresnel_glass = false;    ///< `refractionIndex` shares that colour with a refracted ray.
  bool has_plain_ambient = false;    ///< Ambient light sees `diffuseColor` through any texture.
  bool texture_replaces_diffuse = false;  ///< Such a texture has no alpha either.
};

/// `texture` may be null.
Phong read_phong(FieldReader& fields, const PhongRules& rules,
                 std::shared_ptr<const Texture> texture);

/// Whether `alpha_at` may be less than 1.
bool has_alpha(const Phong& phong);

/// Returns the product of all that make up a material's alpha. It is not filtered, so that camera
/// and shadow rays agree on where the holes are.
double alpha_at(const Phong& phong, const TexturePlace& place);

}  // namespace nr
