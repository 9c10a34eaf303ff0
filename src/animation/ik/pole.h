// What it means for a chain to bend toward a pole.
//
// A limb is the part of a chain that no other chain shares, and its chord runs from its first pivot
// to the effector. Its bend is how far its centre of mass, as a bent wire, lies off the chord. The
// pole asks that the bend point at it (the swivel angle of Tolani, Goswami and Badler 2000), and
// that it be no mere S. That leaves the rest of the shape to the written values.
#pragma once

#include "animation/ik/rig.h"

namespace nr::ik {

class Limb {
 public:
  /// Returns none if the chain cannot bend. `written` is the written pose, with velocities.
  static std::optional<Limb> of(const Rig& rig, const Chain& chain, const Frames& written);

  /// Takes the chord from this pose and holds it, so that errors are plain functions of the centre.
  /// The limb then asks for `share` of the swivel to the pole. Returns how far the chord has moved.
  double aim(const Frames& frames, double share);

  /// Returns the depth at which the limb starts.
  std::size_t root() const { return root_; }
  /// Returns the centre of mass, relative to the limb's first pivot.
  Vector centre(const Frames& frames) const;
  /// Finds the centre's velocity for each link of the chain.
  void find_velocities(const Frames& frames, std::vector<Vector>& velocities) const;

  /// Returns the swivel about the chord in x, and the lack of bend on the pole's side in y.
  Vector error(Vector centre) const;
  /// Returns the derivative of the error by the centre.
  Affine jacobian(Vector centre) const;
  /// Returns the second derivative of dot(force, error) by the centre, times `velocity`.
  Vector curvature(Vector centre, Vector force, Vector velocity) const;

  /// Returns the rotation vector about the chord that would point the bend at the pole.
  Vector swivel_to_pole(const Frames& frames) const;
  bool bends_away(const Frames& frames) const { return dot(centre(frames), toward_) < -kNoLength; }

 private:
  Limb(const Chain& chain, std::size_t root, const Frames& written);

  double shortfall(Vector centre) const;

  const Chain* chain_;
  std::size_t root_;
  std::vector<double>
      masses_;  ///< Each pivot has this weight in `centre`. The weights add up to 0.
  double length_ = 0;

  Vector chord_;
  // These two are unit vectors across the chord, or both zero while the pole lies on its line.
  Vector toward_;
  Vector aside_;
  double least_bend_ = 1;
};

}  // namespace nr::ik
