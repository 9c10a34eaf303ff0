#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "math/affine.h"
#include "scene/materials/phong.h"

namespace nr {

struct Material;
using MaterialPtr = std::shared_ptr<const Material>;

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
  std::string name;  ///< This is empty if it has none.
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

/// Returns null for any material but an area light's.
inline const Phong* as_area_light(const Material* material) {
  const auto* phong = material != nullptr ? std::get_if<Phong>(&material->look) : nullptr;
  return phong != nullptr && phong->is_area_light ? phong : nullptr;
}

/// Whether a ray passes this point of a material as if nothing were there.
bool is_hole(const Material& material, const TexturePlace& place);

/// Whether a material that has holes stops all light at this point.
bool is_opaque_cut_out(const Material& material, const TexturePlace& place);

/// The share of `pattern.first`, from 0 to 1, at a point in the frame that the pattern is fixed in.
/// `error` is how far rounding may have moved the point.
double first_share(const Pattern& pattern, Point point, double error);

}  // namespace nr
