#include "render/finish.h"

namespace nr {
namespace {

Color filtered_texel(const Texture& texture, const TextureMapping& mapping, const Surface& surface,
                     const Footprint& footprint) {
  constexpr double kMostStretch = 1e4;
  const Vector normal = as_vector(surface.outward);
  const Vector sideways = unit(cross(normal, footprint.direction));
  const Vector short_axis = is_finite(sideways) ? sideways : tangents_of(normal).first;
  const double stretch = std::min(1 / std::abs(dot(normal, footprint.direction)), kMostStretch);
  const auto step_along = [&](Vector step) {
    return Uv{mapping.scale.u * dot(surface.texture.u.gradient, step),
              mapping.scale.v * dot(surface.texture.v.gradient, step)};
  };
  return texture.mean(mapping.place_of({surface.texture.u.value, surface.texture.v.value}),
                      step_along(footprint.width * short_axis),
                      step_along(footprint.width * stretch * cross(normal, short_axis)),
                      {surface.texture.u.repeats && mapping.repeats.u,
                       surface.texture.v.repeats && mapping.repeats.v});
}

class Blender {
 public:
  Blender(const Surface& surface, const Footprint& footprint, const FinishRules& rules,
          Finish& finish)
      : surface_(surface),
        footprint_(footprint),
        pattern_place_(rules.patterns_follow_frame ? surface.pattern : PatternPlace{surface.point}),
        has_raw_textures_(rules.has_raw_textures),
        finish_(finish) {
    finish.is_fresnel = false;
    finish.diffuse = finish.ambient = finish.emissive = finish.reflective = finish.transparent = {};
    finish.shadowless_share = 0;
    finish.glosses.clear();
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
    const double first =
        first_share(pattern, pattern_place_.point, pattern_place_.scale * surface_.clearance);
    add(*pattern.first, share * first);
    add(*pattern.second, share * (1 - first));
  }

  void add(const Phong& phong, double share) {
    const Color diffuse = tint_of(phong) * phong.diffuse;
    finish_.diffuse += share * diffuse;
    finish_.ambient += share * phong.ambient.value_or(diffuse);
    finish_.is_fresnel |= phong.is_fresnel;
    finish_.emissive += share * glow_of(phong);
    finish_.reflective += share * phong.reflective;
    finish_.shadowless_share += phong.casts_shadows ? 0 : share;
    if (!is_black(phong.specular)) {
      finish_.glosses.push_back({share * phong.specular, phong.exponent});
    }
    if (!is_black(phong.transparent)) {
      // Only the parts that light passes through have a say in how it bends.
      finish_.transparent += share * phong.transparent;
      clear_share_ += share;
      index_sum_ += share * phong.refraction_index;
      finish_.refraction_index = index_sum_ / clear_share_;
    }
  }

 private:
  Color glow_of(const Phong& phong) const {
    return phong.glow
               ? phong.emissive * filtered_texel(*phong.glow, phong.mapping, surface_, footprint_)
               : phong.emissive;
  }

  Color tint_of(const Phong& phong) const {
    const TexturePlace& place = surface_.texture;
    const Color own = phong.uses_vertex_colors ? place.vertex_color : grey(1);
    if (!phong.texture) {
      return own;
    }
    const Color texel = has_raw_textures_ && place.is_from_file
                            ? phong.texture->raw({place.u.value, place.v.value})
                            : filtered_texel(*phong.texture, phong.mapping, surface_, footprint_);
    return own * (grey(phong.mapping.base) + phong.mapping.gain * texel);
  }

  const Surface& surface_;
  const Footprint& footprint_;
  PatternPlace pattern_place_;
  bool has_raw_textures_;
  Finish& finish_;
  double clear_share_ = 0;
  double index_sum_ = 0;
};

}  // namespace

void find_finish(const Surface& surface, const Footprint& footprint, const FinishRules& rules,
                 Finish& finish) {
  Blender blender(surface, footprint, rules, finish);
  if (surface.material == nullptr) {
    blender.add(rules.unpainted, 1);
  } else if (const auto* phong = std::get_if<Phong>(&surface.material->look)) {
    blender.add(*phong, 1);
  } else {
    blender.add(*surface.material, 1);
  }
}

}  // namespace nr
