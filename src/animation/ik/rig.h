// An IK problem in the solver's own units, its forward kinematics, and the anatomy of its chains.
#pragma once

#include "animation/ik/ik.h"

namespace nr::ik {

/// A pose holds each link's offset from its written value: radians, or for a slide the rig's units.
using Values = std::vector<double>;

/// A length below this, in the rig's units, counts as zero.
constexpr double kNoLength = 1e-7;

/// A link is a Dof with its written value folded into its matrix, and its limits as offsets.
struct Link {
  int parent = kBase;
  Affine parent_from_written;
  Vector axis;
  bool slides = false;
  double low = 0;
  double high = 0;
  double unit = 1;  ///< One of the solver's units is this many of the Dof's.

  double clamped(double value) const { return std::clamp(value, low, high); }
};

/// A chain is a goal with the links that carry it. A "depth" is an index into its path.
struct Chain : IkGoal {
  std::vector<std::size_t> path;  ///< The path starts at the root.
};

/// A rig's frame has the root at the origin and the longest chain about 1 long, so that no
/// tolerance depends on the scene's scale or place.
struct Rig {
  std::vector<Link> links;
  std::vector<Chain> chains;
  double size = 1;              ///< One of the rig's units is this many of the base's.
  double rounding = 0;          ///< The base's coordinates may be off by this, in the rig's units.
  bool has_far_target = false;  ///< Some target lies farther off than its chain is long.
};

Rig rig_of(std::span<const Dof> dofs, std::span<const IkGoal> goals);

/// As a link's value grows, a point that it carries moves at spin * (point - pivot) + drift. Under
/// a shear, `spin` is not a cross product.
struct LinkFrame {
  Affine rig_from_link;
  Affine spin;
  Vector drift;

  Point pivot() const { return as_point(rig_from_link.translation); }
  /// Takes a vector from the rig's frame to the link's, where its turn is a true rotation.
  Vector to_local(Vector v) const { return inverse(rig_from_link).value_or(Affine{}) * v; }
};

using Frames = std::vector<LinkFrame>;

/// Sets each link's `rig_from_link` only.
void forward_kinematics(const Rig& rig, const Values& values, Frames& frames);
/// Sets each link's spin and drift from its `rig_from_link`.
void find_velocities(const Rig& rig, Frames& frames);
/// Returns the frames of a pose, with their velocities.
Frames frames_of(const Rig& rig, const Values& values);

inline Point effector_of(const Chain& chain, const Frames& frames) {
  return frames[chain.path.back()].rig_from_link * as_point(chain.dof_from_effector.translation);
}

/// Returns the pivot at this depth, or past the path's end the effector.
inline Point pivot_at(const Chain& chain, std::size_t depth, const Frames& frames) {
  return depth < chain.path.size() ? frames[chain.path[depth]].pivot() : effector_of(chain, frames);
}

/// Returns the first depth that no other chain shares. It may be past the path's end.
std::size_t first_own_depth(const Rig& rig, const Chain& chain);

/// Returns the last depth whose pivot no turn from `first` on can move, since a pedestal is no part
/// of a limb. `frames` has velocities.
std::size_t limb_root(const Chain& chain, std::size_t first, const Frames& frames);

/// Returns whether the link at this depth is the last of three turns about one point.
bool ends_ball_joint(const Rig& rig, const Chain& chain, std::size_t depth, const Frames& frames);

/// Returns the matrix that takes v to cross(axis, v).
inline Affine cross_matrix(Vector axis) {
  return {{{{0, -axis.z, axis.y}, {axis.z, 0, -axis.x}, {-axis.y, axis.x, 0}}}, {}};
}

}  // namespace nr::ik
