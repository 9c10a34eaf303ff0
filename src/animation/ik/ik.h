// Inverse kinematics (IK): the joint values that bring effectors to their goals.
//
// `rig` rescales the problem and does forward kinematics. `tasks` measures a pose's errors and
// their derivatives, with `pole` for the way that a limb bends. `descent` lowers those errors, by
// steps that `step` keeps within the joints' limits. `guide` finds a first guess that is continuous
// in the goals, partly by the closed forms of `analytic`. ik.cpp refines that guess, and restarts
// from seeded poses if it is stuck.
//
// The gains quoted in this folder were measured by leaving out one mechanism at a time: on the
// Panda's 2,000 targets, and on 31,200 poses of 26 rigs, most of which follow moving targets. A
// "jump" is a joint moving over five times as far as the motion that made the targets. The whole
// solver makes 77.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "math/affine.h"

namespace nr {

/// The root's parent is the base, in whose frame all goals are given.
constexpr int kBase = -1;

/// A degree of freedom's frame is its parent's, times `parent_from_rest`, times its turn or slide.
struct Dof {
  int parent = kBase;       ///< A parent comes earlier in the list.
  Affine parent_from_rest;  ///< The matrix may scale, shear or mirror.
  Vector axis{0, 0, 1};     ///< The axis is a unit vector in the Dof's own frame.
  bool slides = false;
  // The values are in degrees, or for a slide in its own frame's units.
  double written = 0;  ///< The scene's own value must lie within the limits.
  double low = -kInfinity;
  double high = kInfinity;
};

/// A goal places an effector, which is the origin of a frame that is fixed to one Dof's.
struct IkGoal {
  int dof = 0;
  Affine dof_from_effector;
  Point target;
  std::optional<Quaternion> orientation;  ///< This unit quaternion ignores the effector's scale.
  std::optional<Point> pole;              ///< The chain bends toward this point.
};

struct IkMiss {
  double distance = 0;
  double degrees = 0;  ///< The angle is 0 for a goal with no orientation.
};

struct IkPose {
  std::vector<double> values;                 ///< Each Dof has a value, within its limits.
  std::vector<std::optional<IkMiss>> misses;  ///< Each goal has a miss, unless it is met.
};

/// Poses one tree, whose only root is the first Dof. It obeys, strongest first: the limits, the
/// targets, the orientations, the poles and the written values. A target that cannot be met gives
/// the nearest pose. The function is pure, and is bounded by iterations.
IkPose solve_ik(std::span<const Dof> dofs, std::span<const IkGoal> goals);

}  // namespace nr
