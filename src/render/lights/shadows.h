#pragma once

#include "render/bsdf/media.h"
#include "render/view.h"

namespace nr {

/// Where a packet's shadow rays start.
struct ShadowOrigins {
  const InteractionLanes* surfaces = nullptr;
  const PerLane<Medium>* media = nullptr;
};

/// How much of a light gets along each ray of a packet. One for each thread.
class Shadows {
 public:
  Shadows(const View& view, const MaterialRules& rules, Media& media);

  /// Returns the lanes that some light gets along, having dimmed their `light` where it passed
  /// through glass. It may change the packet.
  LaneMask lit_lanes(RayPacket& packet, const ShadowOrigins& origins, TripleLanes<Color>& light);

  /// Returns the latest lanes that had to pass any surface.
  LaneMask walked() const { return walked_; }
  /// Returns the medium that one of those ended in.
  Medium medium_at_light(std::size_t lane) const { return medium_[lane]; }

  /// The route to the shape that stops the light along a lane's ray that is known to be shadowed.
  Route blocker_of(std::size_t lane, const Ray& ray, double distance, const ShadowOrigins& origins);

 private:
  LaneMask near_terminator(const RayPacket& packet, const InteractionLanes& origins) const;
  LaneMask pass_through_all(RayPacket& packet, const ShadowOrigins& origins,
                            TripleLanes<Color>& light);
  Color pass_through(RayPacket& packet, std::size_t lane, const InteractionLanes& origins);
  LaneMask blocked_above_facets(RayPacket& packet, LaneMask lanes, const InteractionLanes& origins);
  bool is_facet_shadow(std::size_t lane, Vector direction, const InteractionLanes& origins);

  Tracer tracer_;
  const MaterialRules& rules_;
  Media& media_;
  bool tints_by_distance_;  ///< The rule of --transparent-shadows.
  bool tracks_media_;
  bool rounds_edges_;
  bool is_all_opaque_;
  InteractionLanes surfaces_;
  MaterialParameters parameters_;
  const Material* parameters_of_ = nullptr;
  PerLane<Medium> medium_{};
  LaneMask walked_ = 0;
  LaneMask may_round_ = 0;
  LaneMask forgiven_ = 0;
  LaneMask under_facets_ = 0;  ///< The lanes that are forgiven an entry, and have yet to come out.
};

/// Where a ray starts that goes back to the side that `incoming` came from; `t_free` is how far
/// that ray had come. In a corner, the other wall is within rounding too, and the only way known to
/// be clear of both is back along the ray.
[[gnu::always_inline]] inline Point retreat(Point point, Vector facing, double error_bound,
                                            Vector incoming, double t_free) {
  constexpr double kErrorBoundsBack = 256;
  return point + error_bound * facing - std::min(kErrorBoundsBack * error_bound, t_free) * incoming;
}

}  // namespace nr
