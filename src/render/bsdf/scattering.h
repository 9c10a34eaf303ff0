#pragma once

#include "render/bsdf/bsdf.h"
#include "render/bsdf/media.h"

namespace nr {

/// How a path arrives at a hit.
struct Incidence {
  Footprint footprint;
  Medium medium = Medium::Air;
  /// It comes from a rough surface, so it passes through what casts no shadow.
  bool has_scattered = false;
};

struct Glow {
  Candidate hit;
  Color radiance;
  bool is_area_light;
};

/// Shapes that glow in one place shine as the first of them does, though a light's sample may come
/// down to any. This returns each one's share of that light.
Color share_of_shapes(std::span<const Glow> glows);

/// Turns a hit's material into a BSDF, and keeps the latest. Each thread has its own.
class Scattering {
 public:
  Scattering(const MaterialRules& rules, Media& media) : rules_(rules), media_(media) {}

  /// `surface` is the tracer's latest hit in the lane.
  void prepare(Tracer& tracer, std::size_t lane, const SurfaceInteraction& surface,
               const Incidence& incidence);

  const Bsdf& bsdf() const { return bsdf_; }
  /// Says what lies beyond the hit. It is none unless the hit is of glass.
  const std::optional<Interface>& interface() const { return interface_; }

  /// Lists what glows where the lane's ray ends: its hit, and the surfaces that coincide with that.
  /// The list lasts until the next call.
  std::span<const Glow> glows_at(Tracer& tracer, std::size_t lane,
                                 const SurfaceInteraction& surface, const Footprint& footprint);

 private:
  template <class Use>
  void for_each_part(const Material* material, const SurfaceInteraction& surface, double share,
                     Use use);
  Color emitted_by(const Phong& phong, const SurfaceInteraction& surface,
                   const Footprint& footprint);
  void add_phong(double share, double alpha, double eta);
  void add_physical(const Phong& phong, double share, double eta, const SurfaceInteraction& surface,
                    const Footprint& footprint);

  const MaterialRules& rules_;
  Media& media_;
  MaterialParameters parameters_;
  Bsdf bsdf_;
  std::vector<Tie> ties_;
  std::vector<Glow> glows_;
  std::optional<Interface> interface_;
  Color tint_of_ties_;  ///< The surfaces that coincide with the hit let this through.
};

/// Returns the outward normal that the material's normal map gives. It must have one.
Vector mapped_normal(const Physical& physical, const SurfaceInteraction& surface,
                     const Footprint& footprint);

/// Returns about the mean of what a material emits, which is 0 only if it emits nowhere.
double mean_emission(const Material* material);

}  // namespace nr
