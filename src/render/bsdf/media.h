// Which clear solids a ray is in, and what happens to it where that changes.
//
// Solids of one material are one body, whose inner faces do not show. Where different ones nest or
// overlap, the smallest decides how light bends (after Schmidt and Budge 2002, with volume as the
// priority). An open surface, such as a plane, has its medium behind it.
#pragma once

#include <map>
#include <vector>

#include "render/bsdf/parameters.h"

namespace nr {

/// A handle into `Media`.
enum class Medium : std::uint32_t { Air };

/// All the surfaces that a ray crosses at one place, as one.
struct Interface {
  /// False inside one body, or inside a smaller solid. The ray then goes straight on, with no
  /// bounce.
  bool is_real = false;
  Medium beyond = Medium::Air;
  double index_ratio = 1;  ///< The index of refraction that the ray leaves over the one it enters.
  Color transmittance = grey(1);
  Color shadow_transmittance = grey(1);  ///< The same, but for surfaces that cast no shadow.
  double error_bound = 0;  ///< A ray that starts this far off the hit is clear of them all.
  double t_beyond = 0;     ///< The same ray is clear of them all from here.
};

/// One for each thread.
class Media {
 public:
  explicit Media(const MaterialRules& rules) : rules_(rules) {}

  /// Finds the medium at a point, by a ray from there. Every earlier handle is then void.
  Medium start_at(Point point, Tracer& tracer);
  /// Does that for a camera's rays. Those of an orthographic one come from infinitely far.
  Medium start_at(const Camera& camera, Tracer& tracer);
  /// Voids every handle but that of `start_at`.
  void restart() { solids_.resize(kept_); }

  /// For the tracer's latest hit in a lane, which is `surface`, with this `parameters`.
  Interface cross(Medium medium, Tracer& tracer, std::size_t lane,
                  const SurfaceInteraction& surface, const Footprint& footprint,
                  const MaterialParameters& parameters);

  double refraction_index(Medium medium) const { return top(medium).refraction_index; }
  /// The share of light that is left after a distance in world units.
  Color transmittance(Medium medium, double distance) const;

 private:
  /// A medium is a list of these, from the smallest up. Lists share their tails.
  struct Solid {
    const Material* material = nullptr;
    double volume = kInfinity;  ///< This is in the world's frame.
    bool is_closed = false;
    double refraction_index = 1;
    Color absorption = {};
    Medium next = Medium::Air;
  };

  struct Crossed {
    Solid solid;
    Color transmittance;
    double shadowless_share = 0;
    bool is_entered = false;
    bool is_thin = true;
    bool is_plane = false;
    std::optional<Visit> body;  ///< This is the Union, Intersection or Difference that it bounds.
  };

  const Solid& top(Medium medium) const { return solids_[static_cast<std::size_t>(medium)]; }
  double list_crossed(Tracer& tracer, std::size_t lane, const SurfaceInteraction& surface,
                      const Footprint& footprint, const MaterialParameters& parameters);
  void add_crossed(const SurfaceInteraction& surface, HitShape placed, Vector direction,
                   const MaterialParameters& parameters);
  void take_material_of_body(Crossed& crossed, Medium medium) const;
  Medium with(Medium medium, Solid solid);
  std::optional<Medium> without(Medium medium, const Solid& solid);
  Medium past_sheets(Medium medium, Medium other) const;
  Medium relinked(Medium from, Medium until, Medium tail);
  bool tints(const Crossed& crossed, Medium before, Medium after) const;

  const MaterialRules& rules_;
  std::vector<Solid> solids_{Solid{}};
  std::size_t kept_ = 1;
  std::map<std::pair<const Mesh*, const Material*>, std::optional<double>> mesh_volumes_;
  std::vector<Tie> ties_;
  std::vector<Crossed> crossed_;
  MaterialParameters parameters_;
};

}  // namespace nr
