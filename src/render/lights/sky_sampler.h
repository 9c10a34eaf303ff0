#pragma once

#include "render/lights/distribution.h"
#include "scene/lights/sky.h"

namespace nr {

/// Draws directions toward the bright parts of a sky's map. It leaves all that is below the map's
/// mean to the BSDF's samples, which find that well (Karlik et al. 2019, "MIS compensation").
class SkySampler {
 public:
  /// The sky must have a map of either kind.
  explicit SkySampler(const Sky& sky);

  /// Whether the map is so even that it draws nothing.
  bool empty() const { return !(rows_.total() > 0); }

  // `sky` has the map that this was made for, but may have turned since.

  /// Returns a unit vector in the world's frame.
  Vector sample(const Sky& sky, Uv u) const;
  /// Returns the density of `sample`, by solid angle.
  double pdf(const Sky& sky, Vector direction) const;

 private:
  Distribution rows_;  ///< They run up from the bottom of a latitude-longitude picture.
  std::vector<Distribution> columns_;
};

}  // namespace nr
