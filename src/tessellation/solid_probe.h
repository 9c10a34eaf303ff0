// Asks a solid where it is, by rays in its own frame.
#pragma once

#include "accel/solids/sweep.h"
#include "accel/tracer.h"

namespace nr {

class SolidProbe {
 public:
  explicit SolidProbe(const NodePtr& solid);

  bool is_unbounded() const { return aggregate_ != nullptr && aggregate_->is_unbounded; }
  Bounds box() const { return aggregate_ != nullptr ? aggregate_->extent.box : Bounds(); }
  bool holds(Point point, Vector any_direction);
  /// Returns how much of the ray lies in the solid, in units of t.
  double length_inside(const Ray& ray);

  /// Returns a hash of the route to the first surface within `distance` of a point, coming from the
  /// side that the unit vector `side` points to.
  std::optional<std::uint64_t> surface_near(Point point, Vector side, double distance);
  /// Looks along the unit vector `normal` first, and then in other directions.
  bool has_surface_around(Point point, Vector normal, double distance);

 private:
  World world_;
  const Aggregate* aggregate_;
  Tracer tracer_;
  SolidSweep sweep_;
  std::unique_ptr<RayPacket> packet_ = std::make_unique<RayPacket>();
};

/// Whether random rays through the first solid's box find volumes within 2% of each other.
bool have_same_volume(SolidProbe& first, SolidProbe& second);

}  // namespace nr
