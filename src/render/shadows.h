#pragma once

#include "render/finish.h"
#include "render/view.h"

namespace nr {

/// How much of a light gets along each ray of a packet. One for each thread.
class Shadows {
 public:
  Shadows(const View& view, const FinishRules& rules);

  /// Returns the lanes that some light gets along, having dimmed their `light` where it passed
  /// through glass. It may change the packet.
  LaneMask lit_lanes(RayPacket& packet, TripleLanes<Color>& light);

  /// The route to the shape that stops the light along a ray that is known to be shadowed.
  Route blocker_of(const Ray& ray, double distance);

 private:
  LaneMask pass_through_all(RayPacket& packet, TripleLanes<Color>& light);
  Color pass_through(RayPacket& packet, std::size_t lane);

  Tracer tracer_;
  const FinishRules& rules_;
  bool tints_;         ///< Glass lets light through.
  bool is_all_solid_;  ///< Any hit at all is a shadow.
  SurfaceLanes surfaces_;
  Finish finish_;
};

/// Just off the surface, on the side that `direction` leaves by.
inline Point departure(const Surface& surface, Vector direction) {
  return surface.point + std::copysign(surface.clearance, dot(surface.outward, direction)) *
                             as_vector(surface.outward);
}

}  // namespace nr
