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
  /// If any, the surface is not there where this is below `least_opacity`.
  std::shared_ptr<const Texture> opacity;
  double least_opacity = 0.5;
  TextureMapping mapping;
  bool uses_vertex_colors = false;  ///< A mesh's own, which multiply `diffuse`.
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

struct Material {
  std::string name;  ///< Empty if it has none.
  std::variant<Phong, Pattern> look;
  // These cover the materials that a pattern blends, too.
  int parts = 1;
  bool has_texture = false;  ///< A picture, or vertex colours.
  bool has_shadowless = false;
  bool has_transparent = false;
  bool has_holes = false;  ///< Never a pattern.
};

MaterialPtr make_material(std::variant<Phong, Pattern> look, std::string name = {});

/// Whether it is the same at every point. Having no material is.
inline bool is_plain(const Material* material) {
  return material == nullptr || (material->parts == 1 && !material->has_texture);
}

/// The share of `pattern.first`, from 0 to 1, at a point in the frame that the pattern is fixed in.
/// `error` is how far rounding may have moved the point.
double first_share(const Pattern& pattern, Point point, double error);

}  // namespace nr
