// One tree of degrees of freedom in the solver's own terms, and where its links stand in a pose.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "animation/ik/ik.h"

namespace nr::ik {

/// For each link, how far it is from its written value: radians, or for a slide the rig's sizes.
using Values = std::vector<double>;

constexpr std::size_t kNoSource = std::numeric_limits<std::size_t>::max();

/// A Freedom whose written value, within its limits, is folded into `parent_from_written`.
struct Link {
  std::size_t source = 0;  ///< The index of its Freedom, or kNoSource.
  int parent = kBase;
  Affine parent_from_written;
  Vector axis;
  bool slides = false;
  double unit = 1;  ///< The Freedom's own units in one of the solver's.
  double low = 0;
  double high = 0;
};

struct Goal {
  std::size_t source = 0;         ///< The index of its IkGoal.
  std::vector<std::size_t> path;  ///< The links that carry it, from the root.
  Affine link_from_effector;
  Point target;
  std::optional<Quaternion> orientation;  ///< Of length 1.
  std::optional<Point> pole;
};

/// Its frame has the root at the origin and the longest chain about 1 long, so that no tolerance
/// depends on the scene's scale or place.
struct Rig {
  std::vector<Link> links;
  std::vector<Goal> goals;
  double size = 1;               ///< The base's units in one of the rig's.
  double rounding = 0;           ///< How far the base's coordinates may be off, in the rig's units.
  bool is_beyond_reach = false;  ///< Some target lies farther off than its chain is long.
};

/// Leaves out the degrees of freedom that carry no goal. Trees that share nothing are solved apart.
std::vector<Rig> rigs_of(std::span<const Dof> dofs, std::span<const IkGoal> goals);

/// The written value, brought within the limits.
double resting_value(const Dof& dof);

/// A link in some pose, in the rig's frame. As its value grows, a point that it carries moves at
/// spin * (point - pivot) + drift. Under a shear, `spin` is not a cross product.
struct Placed {
  Affine rig_from_link;
  Affine spin;
  Vector drift;

  Point pivot() const { return as_point(rig_from_link.translation); }
  Vector velocity(Point point) const { return spin * (point - pivot()) + drift; }
};

using Posture = std::vector<Placed>;

/// Sets each link's frame only.
void place_links(const Rig& rig, const Values& values, Posture& posture);
/// Sets each link's spin and drift from its frame.
void find_velocities(const Rig& rig, Posture& posture);

inline Affine rig_from_effector(const Goal& goal, const Posture& posture) {
  return posture[goal.path.back()].rig_from_link * goal.link_from_effector;
}

inline Point effector_of(const Goal& goal, const Posture& posture) {
  return posture[goal.path.back()].rig_from_link * as_point(goal.link_from_effector.translation);
}

/// The matrix that takes v to cross(axis, v).
inline Affine crossing(Vector axis) {
  return {{{{0, -axis.z, axis.y}, {axis.z, 0, -axis.x}, {-axis.y, axis.x, 0}}}, {}};
}

}  // namespace nr::ik
