// Inverse kinematics. Everything here is in one frame, the base, unless it says otherwise.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "math/affine.h"

namespace nr {

/// In place of the index of a Freedom.
constexpr int kBase = -1;

/// One way in which a joint can move. Its frame is its parent's, times `parent_from_rest`, times
/// its own turn or slide.
struct Dof {
  int parent = kBase;       ///< Earlier in the list.
  Affine parent_from_rest;  ///< It may scale, shear or mirror.
  Vector axis{0, 0, 1};     ///< A unit vector in its own frame.
  bool slides = false;
  // Degrees; for a slide, its own frame's units.
  double written = 0;  ///< It may lie outside the limits.
  double low = -kInfinity;
  double high = kInfinity;
};

/// An effector is the origin of a frame that is fixed to one Freedom's.
struct IkGoal {
  int dof = 0;
  Affine dof_from_effector;
  Point target;
  std::optional<Quaternion> orientation;  ///< Of the effector's frame, apart from any scale.
  std::optional<Point> pole;              ///< The chain bends toward it.
};

struct IkMiss {
  double distance = 0;
  double degrees = 0;  ///< From the orientation, if there is one.
};

struct IkPose {
  std::vector<double> values;                 ///< For each Freedom, within its limits.
  std::vector<std::optional<IkMiss>> misses;  ///< For each goal; none where it is met.
};

/// Obeys, strongest first: the limits, the targets, the poles and the written values. A target out
/// of reach gives the nearest pose. It is a pure function, bounded by iterations.
IkPose solve_ik(std::span<const Dof> dofs, std::span<const IkGoal> goals);

}  // namespace nr
