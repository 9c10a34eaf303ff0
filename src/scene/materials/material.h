#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "image/color.h"
#include "image/texture.h"
#include "math/affine.h"

namespace nr {

struct Material;
using MaterialPtr = std::shared_ptr<const Material>;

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
  std::shared_ptr<const Texture> texture;  ///< If any, multiplies `diffuse`.
  std::shared_ptr<const Texture> glow;     ///< If any, multiplies `emissive`.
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
};

enum class PatternKind { Checkerboard, Noise, Marble, Wood };

/// A solid texture: two materials, blended by a function of position.
struct Pattern {
  PatternKind kind = PatternKind::Checkerboard;
  Affine pattern_from_frame;
  MaterialPtr first;
  MaterialPtr second;
  int octaves = 4;
  double frequency = 1;
  double amplitude = 1;
};

/// What may let a ray past a surface. Where none holds, any hit ends the ray.
struct SeeThrough {
  bool transmits = false;  ///< Through glass, or through alpha.
  bool has_holes = false;  ///< Its alpha may be 0.
  bool is_one_sided = false;
  bool is_shadowless = false;

  void include(const SeeThrough& other) {
    transmits |= other.transmits;
    has_holes |= other.has_holes;
    is_one_sided |= other.is_one_sided;
    is_shadowless |= other.is_shadowless;
  }
};

struct Material {
  std::string name;  ///< Empty if it has none.
  std::variant<Phong, Pattern> look;

  // These cover the materials that a pattern blends, too.
  int parts = 1;
  bool has_texture = false;     ///< A picture, or vertex colours.
  SeeThrough see_through = {};  ///< A pattern has no holes and two sides, whatever its parts have.
};

MaterialPtr make_material(std::variant<Phong, Pattern> look, std::string name = {});

/// Whether it is the same at every point. Having no material is.
inline bool is_plain(const Material* material) {
  return material == nullptr || (material->parts == 1 && !material->has_texture);
}

/// Whether `alpha_at` may be less than 1.
bool has_alpha(const Phong& phong);

/// The product of all that make up a material's alpha, at a surface's texture coordinates. It is
/// not filtered, so that camera and shadow rays agree on where the holes are.
double alpha_at(const Phong& phong, Uv on_surface, double vertex_alpha);

/// The share of `pattern.first`, from 0 to 1, at a point in the frame that the pattern is fixed in.
/// `error` is how far rounding may have moved the point.
double first_share(const Pattern& pattern, Point point, double error);

}  // namespace nr
