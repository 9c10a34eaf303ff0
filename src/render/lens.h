#pragma once

#include <optional>

#include "accel/packet.h"
#include "render/sampling.h"
#include "render/view.h"

namespace nr {

/// Places on the picture to rays, and back. A place is in pixels from the top left corner.
class Lens {
 public:
  explicit Lens(const View& view);

  /// Sets the packet's active lanes to the rays through these places.
  void aim(const PerLane<double>& x, const PerLane<double>& y, RayPacket& packet) const;

  bool has_aperture() const { return aperture_ > 0; }
  /// Starts a lane's ray from a random point of the lens, toward the same point in focus.
  void defocus(Uv u, std::size_t lane, RayPacket& packet) const;

  /// A pixel covers `pixel_width() + t * pixel_spread()` world units at the distance t.
  double pixel_width() const { return is_orthographic_ ? pixel_side_ : 0; }
  double pixel_spread() const { return is_orthographic_ ? 0 : pixel_side_; }

  /// Returns the distance along the view, which is negative behind the camera.
  double depth_of(Point point) const { return dot(point - center_, forward_); }
  /// Returns none for a point that is behind a perspective camera.
  std::optional<Offset> place_of(Point point) const;

 private:
  bool is_orthographic_;
  double pixel_side_;  ///< This is in world units, at a distance of 1 under perspective.
  double aperture_ = 0;
  double focus_ = kInfinity;
  Point center_;
  Vector forward_;
  std::optional<Clipping> clipping_;
  Vector pixel_right_;
  Vector pixel_down_;
  Offset middle_;
};

/// Gives a camera that has an aperture and no `focus` the distance of its target, or else of what
/// is shown nearest to the middle of the picture.
void focus_camera(View& view);

}  // namespace nr
