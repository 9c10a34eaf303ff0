// A material at one point: its patterns blended and its textures looked up.
#pragma once

#include <vector>

#include "accel/tracer.h"
#include "render/rules.h"

namespace nr {

/// One highlight. Those of different exponents cannot be blended into one.
struct Lobe {
  Color color;
  double exponent = 1;
};

struct MaterialParameters {
  Color diffuse;
  Color ambient;  ///< What ambient light sees.
  Color emissive;
  Color reflective;
  Color transparent;
  double refraction_index = 1;
  Color absorption;
  bool is_thin = true;  ///< Light that passes goes straight on, in the medium that it was in.
  bool is_fresnel = false;
  double shadowless_share = 0;
  std::vector<Lobe> lobes;
};

/// How a ray's cone meets the surface, for filtering textures (Amanatides 1984).
struct Footprint {
  Vector direction;
  double width = 0;  ///< This is across the ray, in world units.
};

struct MaterialRules {
  Phong unpainted;  ///< A shape with no material gets this.
  bool patterns_follow_frame = true;
  bool has_raw_textures = false;
};

MaterialRules material_rules_of(const RenderRules& render_rules);

/// Returns a texture's mean over the footprint, or white for an empty slot.
Color texel_at(const TextureSlot& slot, const SurfaceInteraction& surface,
               const Footprint& footprint);

/// Overwrites `parameters`, but keeps its memory.
void evaluate_material(const SurfaceInteraction& surface, const Footprint& footprint,
                       const MaterialRules& rules, MaterialParameters& parameters);
/// Does the same for one part of a material.
void evaluate_material(const Phong& phong, const SurfaceInteraction& surface,
                       const Footprint& footprint, const MaterialRules& rules,
                       MaterialParameters& parameters);

/// Returns the share of `pattern.first` at the hit.
double first_share(const Pattern& pattern, const SurfaceInteraction& surface,
                   const MaterialRules& rules);

}  // namespace nr
