#pragma once

#include <optional>

#include "render/sampling.h"

namespace nr {

/// Places on the picture to rays, and back. A place is in pixels from the top left corner.
class Lens {
 public:
  Lens(const Camera& camera, PictureSize size);

  Ray ray_through(Offset place) const {
    const Vector across =
        (place.x - middle_.x) * pixel_right_ + (place.y - middle_.y) * pixel_down_;
    return is_orthographic_ ? Ray{center_ + across, forward_}
                            : Ray{center_, unit(forward_ + across)};
  }

  /// An orthographic camera also sees what is behind it.
  double t_min() const { return is_orthographic_ ? -kInfinity : 0; }

  /// A pixel covers `pixel_width() + t * pixel_spread()` world units at the distance t.
  double pixel_width() const { return is_orthographic_ ? pixel_side_ : 0; }
  double pixel_spread() const { return is_orthographic_ ? 0 : pixel_side_; }

  /// Along the view; negative behind the camera.
  double depth_of(Point point) const { return dot(point - center_, forward_); }
  /// None for a point that is behind a perspective camera.
  std::optional<Offset> place_of(Point point) const;

 private:
  bool is_orthographic_;
  double pixel_side_;  ///< In world units; for a perspective camera, at a distance of 1.
  Point center_;
  Vector forward_;
  Vector pixel_right_;
  Vector pixel_down_;
  Offset middle_;
};

}  // namespace nr
