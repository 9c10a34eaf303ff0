#include "animation/ik/rig.h"

#include <map>
#include <utility>

#include "math/angle.h"

namespace nr::ik {
namespace {

/// Rodrigues' formula, in radians.
Affine turning(Vector axis, double angle) {
  const double cosine = std::cos(angle);
  const Vector sine = std::sin(angle) * axis;
  const Vector along = (1 - cosine) * axis;
  return {{along.x * axis + Vector{cosine, -sine.z, sine.y},
           along.y * axis + Vector{sine.z, cosine, -sine.x},
           along.z * axis + Vector{-sine.y, sine.x, cosine}},
          {}};
}

/// The degrees of freedom from the root down to `last`.
std::vector<std::size_t> dofs_down_to(int last, std::span<const Dof> dofs) {
  std::vector<std::size_t> path;
  for (int at = last; at != kBase; at = dofs[path.back()].parent) {
    path.push_back(static_cast<std::size_t>(at));
  }
  std::reverse(path.begin(), path.end());
  return path;
}

Link link_of(const Dof& dof, std::size_t source, int parent) {
  const double value = resting_value(dof);
  const Affine rest_from_written =
      dof.slides ? translation(value * dof.axis) : rotation(dof.axis, value);
  return {.source = source,
          .parent = parent,
          .parent_from_written = dof.parent_from_rest * rest_from_written,
          .axis = dof.axis,
          .slides = dof.slides,
          .low = dof.low - value,
          .high = dof.high - value};
}

Quaternion of_length_one(const Quaternion& q) {
  const double size = std::hypot(length(Vector{q.x, q.y, q.z}), q.w);
  return {q.x / size, q.y / size, q.z / size, q.w / size};
}

/// Adds the goal, and those links of its path that `link_by_dof` does not hold yet.
void add_goal(Rig& rig, Goal goal, std::span<const Dof> dofs, std::vector<int>& link_by_dof) {
  int parent = kBase;
  for (std::size_t& step : goal.path) {
    int& link = link_by_dof[step];
    if (link == kBase) {
      link = static_cast<int>(rig.links.size());
      rig.links.push_back(link_of(dofs[step], step, parent));
    }
    parent = link;
    step = static_cast<std::size_t>(link);
  }
  rig.goals.push_back(std::move(goal));
}

/// For an effector that is fixed to the base: one link that cannot move, and is no Freedom's.
Rig locked_rig(Goal goal) {
  Rig rig;
  rig.links.push_back(link_of({.parent_from_rest = {}, .low = 0, .high = 0}, kNoSource, kBase));
  goal.path = {0};
  rig.goals.push_back(std::move(goal));
  return rig;
}

/// In the written pose.
struct Extent {
  double bones = 0;   ///< From pivot to pivot, up to the effector.
  double travel = 0;  ///< What slides can add.
};

Extent extent_of(const Rig& rig, const Goal& goal, const Posture& posture) {
  Extent extent;
  Point last = posture.front().pivot();
  for (const std::size_t index : goal.path) {
    const Link& link = rig.links[index];
    extent.bones += length(posture[index].pivot() - last);
    last = posture[index].pivot();
    if (link.slides) {
      const double stride = length(posture[index].rig_from_link * link.axis);
      extent.travel += stride > 0 ? stride * std::max(link.high, -link.low) : 0;
    }
  }
  extent.bones += length(effector_of(goal, posture) - last);
  return extent;
}

void move_root_to_origin(Rig& rig) {
  const Vector origin = std::exchange(rig.links.front().parent_from_written.translation, {});
  rig.rounding = 8 * std::numeric_limits<double>::epsilon() * magnitude(origin);
  for (Goal& goal : rig.goals) {
    goal.target = goal.target - origin;
    if (goal.pole) {
      goal.pole = *goal.pole - origin;
    }
  }
}

void measure_size(Rig& rig, const Posture& posture) {
  double size = 0;
  for (const Goal& goal : rig.goals) {
    const Extent extent = extent_of(rig, goal, posture);
    const double distance = length(goal.target);
    size = std::max({size, extent.bones, std::min(extent.travel, distance)});
    rig.is_beyond_reach = rig.is_beyond_reach || distance > extent.bones + extent.travel;
  }
  rig.size = std::isnormal(size) ? size : 1;
}

void rescale(Rig& rig, const Posture& posture) {
  for (std::size_t index = 0; index < rig.links.size(); ++index) {
    Link& link = rig.links[index];
    const double stride = length(posture[index].rig_from_link * link.axis);
    link.unit = link.slides && stride > 0 ? rig.size / stride : degrees(1);
    link.low /= link.unit;
    link.high /= link.unit;
  }
  const Affine shrink = scaling(Vector{1, 1, 1} / rig.size);
  rig.links.front().parent_from_written = shrink * rig.links.front().parent_from_written;
  rig.rounding /= rig.size;
  for (Goal& goal : rig.goals) {
    goal.target = shrink * goal.target;
    if (goal.pole) {
      goal.pole = shrink * *goal.pole;
    }
  }
}

void normalise(Rig& rig) {
  move_root_to_origin(rig);
  Posture posture;
  place_links(rig, Values(rig.links.size()), posture);
  measure_size(rig, posture);
  rescale(rig, posture);
}

}  // namespace

double resting_value(const Dof& dof) {
  return std::min(std::max(dof.written, dof.low), dof.high);
}

std::vector<Rig> rigs_of(std::span<const Dof> dofs, std::span<const IkGoal> goals) {
  std::vector<Rig> rigs;
  std::map<std::size_t, std::size_t> rig_by_root;
  std::vector<int> link_by_dof(dofs.size(), kBase);
  for (std::size_t index = 0; index < goals.size(); ++index) {
    const IkGoal& given = goals[index];
    Goal goal{.source = index,
              .path = dofs_down_to(given.dof, dofs),
              .link_from_effector = given.dof_from_effector,
              .target = given.target,
              .orientation = given.orientation,
              .pole = given.pole};
    if (goal.orientation) {
      goal.orientation = of_length_one(*goal.orientation);
    }
    if (goal.path.empty()) {
      rigs.push_back(locked_rig(std::move(goal)));
      continue;
    }
    const std::size_t rig = rig_by_root.try_emplace(goal.path.front(), rigs.size()).first->second;
    rigs.resize(std::max(rigs.size(), rig + 1));
    add_goal(rigs[rig], std::move(goal), dofs, link_by_dof);
  }
  std::for_each(rigs.begin(), rigs.end(), normalise);
  return rigs;
}

void place_links(const Rig& rig, const Values& values, Posture& posture) {
  posture.resize(rig.links.size());
  for (std::size_t index = 0; index < rig.links.size(); ++index) {
    const Link& link = rig.links[index];
    const Affine written_from_link = link.slides
                                         ? translation(values[index] * link.unit * link.axis)
                                         : turning(link.axis, values[index]);
    const Affine parent_from_link = link.parent_from_written * written_from_link;
    posture[index].rig_from_link =
        link.parent == kBase
            ? parent_from_link
            : posture[static_cast<std::size_t>(link.parent)].rig_from_link * parent_from_link;
  }
}

void find_velocities(const Rig& rig, Posture& posture) {
  for (std::size_t index = 0; index < rig.links.size(); ++index) {
    const Link& link = rig.links[index];
    Placed& placed = posture[index];
    placed.spin = crossing({});
    if (link.slides) {
      placed.drift = placed.rig_from_link * (link.unit * link.axis);
    } else if (const std::optional<Affine> link_from_rig = inverse(placed.rig_from_link)) {
      placed.spin = placed.rig_from_link * crossing(link.axis) * *link_from_rig;
    }
  }
}

}  // namespace nr::ik
