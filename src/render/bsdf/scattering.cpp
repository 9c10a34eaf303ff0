#include "render/bsdf/scattering.h"

namespace nr {
namespace {

Color not_negative(Color color) {
  return {std::max(color.r, 0.0), std::max(color.g, 0.0), std::max(color.b, 0.0)};
}

Color within_one(Color color) {
  return grey(1) - not_negative(grey(1) - not_negative(color));
}

Color quotient(Color above, Color below) {
  const auto divide = [](double a, double b) { return b > 0 ? a / b : 1; };
  return {divide(above.r, below.r), divide(above.g, below.g), divide(above.b, below.b)};
}

/// Near an outline a smoothed or mapped normal can face away from the viewer, and is then bent
/// back.
Vector leaning_toward(Vector normal, Vector to_viewer) {
  constexpr double kLeastCosine = 0.01;
  const double cosine = dot(normal, to_viewer);
  return cosine > 0 ? normal : unit(normal + (kLeastCosine - cosine) * to_viewer);
}

double alpha_of(const Phong& phong, const SurfaceInteraction& surface) {
  return has_alpha(phong) ? alpha_at(phong, surface.texture) : 1;
}

/// Its recursion is bounded by limits::kMaterialParts.
bool may_emit(const Material* material) {
  if (material == nullptr) {
    return false;
  }
  if (const auto* phong = std::get_if<Phong>(&material->look)) {
    return !is_black(phong->emissive) || phong->is_unlit;
  }
  const auto& pattern = std::get<Pattern>(material->look);
  return may_emit(pattern.first.get()) || may_emit(pattern.second.get());
}

}  // namespace

/// Its recursion is bounded by limits::kMaterialParts.
template <class Use>
void Scattering::for_each_part(const Material* material, const SurfaceInteraction& surface,
                               double share, Use use) {
  if (const Phong* phong =
          material != nullptr ? std::get_if<Phong>(&material->look) : &rules_.unpainted) {
    return use(*phong, share);
  }
  const auto& pattern = std::get<Pattern>(material->look);
  const double first = first_share(pattern, surface, rules_);
  if (first > 0) {
    for_each_part(pattern.first.get(), surface, share * first, use);
  }
  if (first < 1) {
    for_each_part(pattern.second.get(), surface, share * (1 - first), use);
  }
}

void Scattering::prepare(Tracer& tracer, std::size_t lane, const SurfaceInteraction& surface,
                         const Incidence& incidence) {
  const Footprint& footprint = incidence.footprint;
  const bool is_back = dot(surface.outward, footprint.direction) > 0;
  interface_.reset();
  Vector normal = as_vector(surface.shading);
  tint_of_ties_ = grey(1);
  if (surface.material != nullptr && surface.material->see_through.transmits) {
    evaluate_material(surface, footprint, rules_, parameters_);
    interface_ = media_.cross(incidence.medium, tracer, lane, surface, footprint, parameters_);
    tint_of_ties_ = quotient(interface_->transmittance, parameters_.transparent);
  }
  if (surface.material != nullptr && surface.material->has_texture) {
    Vector sum;
    for_each_part(surface.material, surface, 1, [&](const Phong& phong, double share) {
      const bool is_mapped = phong.physical && phong.physical->normal_texture.texture;
      sum = sum + share * (is_mapped ? mapped_normal(*phong.physical, surface, footprint) : normal);
    });
    normal = unit(sum);
  }
  bsdf_.start(leaning_toward(is_back ? -normal : normal, -footprint.direction),
              -footprint.direction);
  if (interface_ && !interface_->is_real) {
    return bsdf_.add(LobeKind::Straight, within_one(interface_->transmittance));
  }
  for_each_part(surface.material, surface, 1, [&](const Phong& phong, double share) {
    // A lamp that rays passed would shine from its far side too.
    if (!phong.casts_shadows && incidence.has_scattered &&
        is_black(emitted_by(phong, surface, footprint))) {
      return bsdf_.add(LobeKind::Straight, grey(share));
    }
    const double alpha = alpha_of(phong, surface);
    const double index = phong.physical ? phong.physical->refraction_index : 1;
    const double eta = interface_ ? 1 / interface_->index_ratio : (is_back ? 1 / index : index);
    bsdf_.add(LobeKind::Straight, grey(share * (1 - alpha)));
    if (phong.physical) {
      add_physical(phong, share * alpha, eta, surface, footprint);
    } else {
      evaluate_material(phong, surface, footprint, rules_, parameters_);
      add_phong(share, alpha, eta);
    }
  });
}

/// Adds the part whose `parameters_` have just been evaluated.
void Scattering::add_phong(double share, double alpha, double eta) {
  const Color diffuse = not_negative(parameters_.diffuse);
  const Color mirror = not_negative(parameters_.reflective);
  const Color clear = not_negative(parameters_.transparent - grey(1 - alpha));
  Color sum = diffuse + mirror + (parameters_.is_fresnel ? Color{} : clear);
  for (const Lobe& highlight : parameters_.lobes) {
    sum += not_negative(highlight.color);
  }
  const double scale = max_component(sum) > alpha ? share * alpha / max_component(sum) : share;
  bsdf_.add(LobeKind::Diffuse, scale * diffuse);
  for (const Lobe& highlight : parameters_.lobes) {
    // This GGX lobe is as wide as Blinn's (Walter et al. 2007).
    bsdf_.add_metal(scale * not_negative(highlight.color), grey(1),
                    std::sqrt(std::sqrt(2 / (highlight.exponent + 2))));
  }
  if (parameters_.is_fresnel) {
    const double most = max_component(mirror);
    return bsdf_.add_glass(scale * most, quotient(mirror, grey(most)), eta, 0);
  }
  bsdf_.add(LobeKind::Mirror, scale * mirror);
  if (!is_black(clear)) {
    bsdf_.add_refraction(scale * within_one(tint_of_ties_ * clear), parameters_.is_thin ? 1 : eta);
  }
}

/// Each layer takes its share of the light that the layers above it leave.
void Scattering::add_physical(const Phong& phong, double share, double eta,
                              const SurfaceInteraction& surface, const Footprint& footprint) {
  constexpr double kClearcoatIndex = 1.5;
  const Physical& physical = *phong.physical;
  const auto texel = [&](const TextureSlot& slot) {
    return slot.texture ? within_one(texel_at(slot, surface, footprint)) : grey(1);
  };
  const Color color =
      within_one(physical.color * texel(physical.color_texture) *
                 (phong.uses_vertex_colors ? surface.texture.vertex_color : grey(1)));
  const double roughness = physical.roughness * texel(physical.roughness_texture).g;
  const double metal = physical.metallic * texel(physical.metallic_texture).b;
  const double clear = physical.transmission * texel(physical.transmission_texture).r;
  const double coat = physical.clearcoat * texel(physical.clearcoat_texture).r;
  const double specular = physical.specular * texel(physical.specular_texture).r;
  const double translucency = physical.translucency * texel(physical.translucency_texture).r;

  share *= 1 - coat * bsdf_.add_coat(share * coat, kClearcoatIndex,
                                     physical.clearcoat_roughness *
                                         texel(physical.clearcoat_roughness_texture).g);
  if (metal > 0) {
    bsdf_.add_metal(grey(share * metal), color, roughness);
  }
  const double glass = share * (1 - metal) * clear;
  if (glass > 0 && physical.is_thin) {
    const double reflected = bsdf_.add_coat(glass, physical.refraction_index, roughness);
    bsdf_.add_sheet(glass * (1 - reflected) * color, roughness);
  } else if (glass > 0) {
    bsdf_.add_glass(glass, within_one(tint_of_ties_ * color), eta, roughness);
  }
  double matt = share * (1 - metal) * (1 - clear);
  matt *= 1 - specular * bsdf_.add_coat(matt * specular, physical.refraction_index, roughness);
  bsdf_.add(LobeKind::Diffuse, matt * (1 - translucency) * color);
  bsdf_.add(LobeKind::Translucent, matt * translucency * color);
}

std::span<const Glow> Scattering::glows_at(Tracer& tracer, std::size_t lane,
                                           const SurfaceInteraction& surface,
                                           const Footprint& footprint) {
  const auto add = [&](const SurfaceInteraction& own, const Candidate& hit) {
    if (may_emit(own.material)) {
      Color sum;
      for_each_part(own.material, own, 1, [&](const Phong& phong, double share) {
        sum += share * emitted_by(phong, own, footprint);
      });
      glows_.push_back({hit, sum, as_area_light(own.material) != nullptr});
    }
  };
  glows_.clear();
  add(surface, tracer.closest(lane));
  tracer.list_ties(lane, surface, ties_);
  for (const Tie& tie : ties_) {
    add(tie.surface, tie.hit);
  }
  return glows_;
}

Color share_of_shapes(std::span<const Glow> glows) {
  Color first;
  double count = 0;
  for (const Glow& glow : glows) {
    if (!glow.is_area_light) {
      first = is_black(first) ? glow.radiance : first;
      ++count;
    }
  }
  return 1 / std::max(count, 1.0) * first;
}

Color Scattering::emitted_by(const Phong& phong, const SurfaceInteraction& surface,
                             const Footprint& footprint) {
  if (is_black(phong.emissive) && !phong.is_unlit) {
    return {};
  }
  if (phong.physical) {
    return not_negative(alpha_of(phong, surface) * phong.physical->emissive *
                        texel_at(phong.physical->emissive_texture, surface, footprint));
  }
  evaluate_material(phong, surface, footprint, rules_, parameters_);
  return not_negative(parameters_.emissive);
}

// The tangents follow the texture's own coordinates, so a mirrored texture keeps its relief.
Vector mapped_normal(const Physical& physical, const SurfaceInteraction& surface,
                     const Footprint& footprint) {
  const Vector normal = as_vector(surface.shading);
  const std::array<Coordinate, 2> at = physical.normal_texture.coordinates_at(surface.texture);
  const auto toward = [](Vector axis, Normal gradient) {
    return dot(axis, gradient) < 0 ? -axis : axis;
  };
  const Vector along_u = toward(unit(cross(as_vector(at[1].gradient), normal)), at[0].gradient);
  const Vector along_v = toward(cross(normal, along_u), at[1].gradient);
  const Color tilt = 2 * texel_at(physical.normal_texture, surface, footprint) - grey(1);
  const Vector mapped =
      unit(physical.normal_scale * (tilt.r * along_u + tilt.g * along_v) + tilt.b * normal);
  return is_finite(mapped) ? mapped : normal;
}

/// Its recursion is bounded by limits::kMaterialParts.
double mean_emission(const Material* material) {
  if (material == nullptr) {
    return 0;
  }
  if (const auto* phong = std::get_if<Phong>(&material->look)) {
    const Color mean = is_black(phong->emissive)
                           ? Color{}
                           : not_negative(phong->emissive * mean_texel(phong->glow));
    return (mean.r + mean.g + mean.b) / 3;
  }
  const auto& pattern = std::get<Pattern>(material->look);
  return (mean_emission(pattern.first.get()) + mean_emission(pattern.second.get())) / 2;
}

}  // namespace nr
