#include "render/bsdf/parameters.h"

#include <utility>

namespace nr {
namespace {

/// Returns the two sides of the footprint on the surface, in the world's frame.
std::array<Vector, 2> sides_of(const Footprint& footprint, const SurfaceInteraction& surface) {
  constexpr double kMostStretch = 1e4;
  const Vector normal = as_vector(surface.outward);
  const Vector sideways = unit(cross(normal, footprint.direction));
  const Vector short_axis = is_finite(sideways) ? sideways : tangents_of(normal).first;
  const double stretch = std::min(1 / std::abs(dot(normal, footprint.direction)), kMostStretch);
  return {footprint.width * short_axis, footprint.width * stretch * cross(normal, short_axis)};
}

Color filtered_texel(const Texture& texture, const TextureMapping& mapping,
                     const SurfaceInteraction& surface, const Footprint& footprint) {
  const auto step_along = [&](Vector step) {
    return Uv{mapping.scale.u * dot(surface.texture.u.gradient, step),
              mapping.scale.v * dot(surface.texture.v.gradient, step)};
  };
  const std::array<Vector, 2> sides = sides_of(footprint, surface);
  return texture.mean(mapping.place_of({surface.texture.u.value, surface.texture.v.value}),
                      step_along(sides[0]), step_along(sides[1]),
                      mapping.repeats_at(surface.texture));
}

Color raw_texel(const Texture& texture, const TexturePlace& place) {
  return raw_lookup(place.u.value, place.v.value, texture.width(), texture.height(),
                    [&](int x, int y) { return texture.texel(x, y); });
}

class Blender {
 public:
  Blender(const SurfaceInteraction& surface, const Footprint& footprint, const MaterialRules& rules,
          MaterialParameters& parameters)
      : surface_(surface), footprint_(footprint), rules_(rules), parameters_(parameters) {
    parameters.is_fresnel = false;
    parameters.is_thin = true;
    parameters.absorption = {};
    parameters.refraction_index = 1;
    parameters.diffuse = parameters.ambient = parameters.emissive = parameters.reflective =
        parameters.transparent = {};
    parameters.shadowless_share = 0;
    parameters.lobes.clear();
  }

  /// Its recursion is bounded by limits::kMaterialParts.
  void add(const Material& material, double share) {
    if (share <= 0) {
      return;
    }
    if (const auto* phong = std::get_if<Phong>(&material.look)) {
      return add(*phong, share);
    }
    const auto& pattern = std::get<Pattern>(material.look);
    const double first = first_share(pattern, surface_, rules_);
    add(*pattern.first, share * first);
    add(*pattern.second, share * (1 - first));
  }

  void add(const Phong& phong, double whole_share) {
    const Color tint = tint_of(phong);
    Color diffuse = tint * phong.diffuse;
    Color emissive = phong.glow ? phong.emissive * texel_of(*phong.glow, phong) : phong.emissive;
    if (phong.is_area_light && dot(surface_.outward, footprint_.direction) > 0) {
      emissive = {};
    }
    Color transparent = phong.texture_tints_glass ? tint * phong.transparent : phong.transparent;
    if (phong.transmission) {
      const double clear = texel_of(*phong.transmission, phong).r;
      diffuse += (1 - clear) * transparent;
      transparent = clear * transparent;
    }
    if (phong.is_unlit) {
      emissive = std::exchange(diffuse, {});
    }
    const double share = whole_share * cover(phong, diffuse + emissive, whole_share);
    parameters_.diffuse += share * diffuse;
    parameters_.ambient += share * phong.ambient.value_or(diffuse);
    parameters_.is_fresnel |= phong.is_fresnel;
    parameters_.emissive += share * emissive;
    parameters_.reflective += share * phong.reflective;
    parameters_.transparent += share * transparent;
    parameters_.shadowless_share += phong.casts_shadows ? 0 : whole_share;
    if (!is_black(phong.specular)) {
      parameters_.lobes.push_back({share * phong.specular, phong.exponent});
    }
    if (!is_black(phong.transparent) && !phong.is_thin) {
      // Only the parts that light passes through have a say in how it bends.
      clear_share_ += whole_share;
      index_sum_ += whole_share * phong.refraction_index;
      parameters_.refraction_index = index_sum_ / clear_share_;
      parameters_.absorption += whole_share * phong.absorption;
      parameters_.is_thin = false;
    }
  }

 private:
  /// Adds what alpha lets through, and returns the weight of the surface's own `color`.
  double cover(const Phong& phong, Color color, double share) {
    const TexturePlace& place = surface_.texture;
    const double alpha = alpha_at(phong, place);
    if (alpha == 1 || !phong.is_srgb_coded) {
      parameters_.transparent += share * grey(1 - alpha);
      return alpha;
    }
    // No weights on coded colours blend as light does. These are exact over black and over white.
    const Color light = alpha * decoded(color, Encoding::Srgb);
    const Color over_black = srgb_from_linear(light);
    parameters_.transparent += share * (srgb_from_linear(light + grey(1 - alpha)) - over_black);
    return is_black(color) ? alpha : max_component(over_black) / max_component(color);
  }

  Color texel_of(const Texture& texture, const Phong& phong) const {
    return filtered_texel(texture, phong.mapping, surface_, footprint_);
  }

  Color tint_of(const Phong& phong) const {
    const TexturePlace& place = surface_.texture;
    const Color own = phong.uses_vertex_colors ? place.vertex_color : grey(1);
    if (!phong.texture) {
      return own;
    }
    const Color texel = rules_.has_raw_textures && place.is_from_file
                            ? raw_texel(*phong.texture, place)
                            : texel_of(*phong.texture, phong);
    return own * (grey(phong.mapping.base) + phong.mapping.gain * texel);
  }

  const SurfaceInteraction& surface_;
  const Footprint& footprint_;
  const MaterialRules& rules_;
  MaterialParameters& parameters_;
  double clear_share_ = 0;
  double index_sum_ = 0;
};

}  // namespace

MaterialRules material_rules_of(const RenderRules& render_rules) {
  MaterialRules rules;
  rules.unpainted.diffuse = grey(render_rules.default_grey);
  rules.patterns_follow_frame = render_rules.patterns_follow_frame;
  rules.has_raw_textures = render_rules.has_raw_textures;
  return rules;
}

Color texel_at(const TextureSlot& slot, const SurfaceInteraction& surface,
               const Footprint& footprint) {
  if (!slot.texture) {
    return grey(1);
  }
  const std::array<Coordinate, 2> at = slot.coordinates_at(surface.texture);
  const auto step_along = [&](Vector step) {
    return Uv{dot(at[0].gradient, step), dot(at[1].gradient, step)};
  };
  const std::array<Vector, 2> sides = sides_of(footprint, surface);
  return slot.texture->mean({at[0].value, at[1].value}, step_along(sides[0]), step_along(sides[1]),
                            {at[0].repeats, at[1].repeats});
}

double first_share(const Pattern& pattern, const SurfaceInteraction& surface,
                   const MaterialRules& rules) {
  const PatternPlace at =
      rules.patterns_follow_frame ? surface.pattern : PatternPlace{surface.point};
  return first_share(pattern, at.point, at.scale * surface.error_bound);
}

void evaluate_material(const Phong& phong, const SurfaceInteraction& surface,
                       const Footprint& footprint, const MaterialRules& rules,
                       MaterialParameters& parameters) {
  Blender(surface, footprint, rules, parameters).add(phong, 1);
}

void evaluate_material(const SurfaceInteraction& surface, const Footprint& footprint,
                       const MaterialRules& rules, MaterialParameters& parameters) {
  Blender blender(surface, footprint, rules, parameters);
  if (surface.material == nullptr) {
    blender.add(rules.unpainted, 1);
  } else if (const auto* phong = std::get_if<Phong>(&surface.material->look)) {
    blender.add(*phong, 1);
  } else {
    blender.add(*surface.material, 1);
  }
}

}  // namespace nr
