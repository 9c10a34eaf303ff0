#include "animation/ik/chain.h"

#include "math/angle.h"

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

std::size_t own_root_step(const Rig& rig, const Goal& goal, const Posture& posture) {
  return last_still_step(goal, first_own_step(rig, goal), posture);
}

bool ends_ball_joint(const Rig& rig, const Goal& goal, std::size_t step, const Posture& posture) {
  const auto turns_here = [&](std::size_t other) {
    const Vector apart = corner_of(goal, other, posture) - corner_of(goal, step, posture);
    return !rig.links[goal.path[other]].slides && length(apart) < kNoLength;
  };
  return step >= 2 && turns_here(step) && turns_here(step - 1) && turns_here(step - 2);
}

Vector in_frame_of(const Placed& link, Vector v) {
  return inverse(link.rig_from_link).value_or(Affine{}) * v;
}

std::optional<double> angle_about(Vector axis, Vector from, Vector to) {
  const double sine = dot(axis, cross(from, to));
  const double cosine = dot(across(from, axis), to);
  if (!(std::hypot(sine, cosine) > kNoLength * length(from) * length(to))) {
    return std::nullopt;
  }
  return std::atan2(sine, cosine);
}

Vector swing_between(Vector from, Vector to) {
  const Vector normal = cross(from, to);
  const double sine = length(normal);
  return sine > 1e-12 ? (std::atan2(sine, dot(from, to)) / sine) * normal : Vector{};
}

double wound_into_limits(const Link& link, double angle) {
  const double nearest = std::remainder(angle, 2 * kPi);
  const double other_way = nearest - std::copysign(2 * kPi, nearest);
  const bool is_allowed = nearest >= link.low && nearest <= link.high;
  return !is_allowed && other_way >= link.low && other_way <= link.high ? other_way : nearest;
}

}  // namespace nr::ik
