// What it means for a chain to bend toward a pole.
//
// A limb is the part of a goal's chain that no other goal shares, and its chord runs from its first
// pivot to the effector. Its bend is how far its centre of mass, as a bent wire, lies off the
// chord. The pole asks that the bend point at it (the swivel angle of Tolani, Goswami and Badler
// 2000), and that it be no mere S. That leaves the rest of the shape to the written values.
#pragma once

#include "animation/ik/rig.h"

namespace nr::ik {

class Limb {
 public:
  /// `written` is the written pose, with velocities. None if the chain cannot bend.
  static std::optional<Limb> of(const Rig& rig, const Goal& goal, const Posture& written);

  /// Takes the chord from this pose. It is then held, so that errors are plain functions of the
  /// centre. It asks for `share` of the swivel to the pole, and gives how far the chord has moved.
  double aim(const Posture& posture, double share);

  /// The step of the goal's path at which it starts.
  std::size_t root() const { return first_; }

  /// The centre of mass, from the limb's first pivot.
  Vector centre(const Posture& posture) const;
  /// The centre's velocity for each link of the goal's path.
  void find_motions(const Posture& posture, std::vector<Vector>& motions) const;

  /// x is for the swivel about the chord, and y for too little bend on the pole's side.
  Vector error(Vector centre) const;
  /// The derivative of the error by the centre.
  Affine slope(Vector centre) const;
  /// The second derivative of dot(force, error) by the centre, times `motion`.
  Vector curvature(Vector centre, Vector force, Vector motion) const;

  /// The turn about the chord that would point the bend at the pole: its axis times radians.
  Vector swivel_to_pole(const Posture& posture) const;
  bool bends_away(Vector centre) const;

 private:
  Limb(const Goal& goal, std::size_t first) : goal_(&goal), first_(first) {}

  void weigh_corners(const Posture& written);
  double shortfall(Vector centre) const;

  const Goal* goal_;
  std::size_t first_;           ///< A step of the path.
  std::vector<double> shares_;  ///< Of each corner in the centre. They add up to 0.
  double length_ = 0;

  Vector chord_;
  // Unit vectors across the chord, or both zero while the pole lies on its line.
  Vector toward_;
  Vector aside_;
  double least_bend_ = 1;
};

}  // namespace nr::ik
