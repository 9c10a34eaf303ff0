#include "motion/reach_chain.h"

namespace nr::ik {

Point corner_of(const Goal& goal, std::size_t step, const Posture& posture) {
  return step < goal.path.size() ? posture[goal.path[step]].pivot() : effector_of(goal, posture);
}

std::size_t first_own_step(const Rig& rig, const Goal& goal) {
  std::size_t first = 0;
  for (const Goal& other : rig.goals) {
    if (&other != &goal) {
      const auto parting =
          std::mismatch(goal.path.begin(), goal.path.end(), other.path.begin(), other.path.end());
      first = std::max(first, static_cast<std::size_t>(parting.first - goal.path.begin()));
    }
  }
  return first;
}

std::size_t last_still_step(const Goal& goal, std::size_t first, const Posture& posture) {
  for (std::size_t step = first + 1; step < goal.path.size(); ++step) {
    const Point pivot = posture[goal.path[step]].pivot();
    for (std::size_t earlier = first; earlier < step; ++earlier) {
      const Placed& link = posture[goal.path[earlier]];
      if (length(link.spin * (pivot - link.pivot())) > kNoLength) {
        return step - 1;
      }
    }
  }
  return goal.path.size() - 1;
}

bool ends_ball_joint(const Rig& rig, const Goal& goal, std::size_t step, const Posture& posture) {
  const auto turns_here = [&](std::size_t other) {
    const Vector apart = corner_of(goal, other, posture) - corner_of(goal, step, posture);
    return !rig.links[goal.path[other]].slides && length(apart) < kNoLength;
  };
  return step >= 2 && turns_here(step) && turns_here(step - 1) && turns_here(step - 2);
}

}  // namespace nr::ik
