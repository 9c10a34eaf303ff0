#include "animation/ik/wrist.h"

#include "animation/ik/ball.h"
#include "animation/ik/chain.h"
#include "animation/ik/search.h"
#include "math/quaternion.h"

namespace nr::ik {
namespace {

constexpr std::size_t kWristLinks = 3;

bool has_own_wrist(const Rig& rig, const Term& term, const Posture& posture) {
  const Goal& goal = *term.goal;
  return term.demand == Demand::kOrientation && goal.path.size() > kWristLinks &&
         first_own_step(rig, goal) + kWristLinks <= goal.path.size() &&
         ends_ball_joint(rig, goal, goal.path.size() - 1, posture);
}

/// From the effector's orientation to the goal's, in the rig's frame.
Quaternion turn_left(const Term& term) {
  return {-term.error.x / 2, -term.error.y / 2, -term.error.z / 2, term.half_cosine};
}

Goal goal_of_wrist(const Rig& rig, const Term& term, const Posture& posture) {
  Goal goal = *term.goal;
  const Vector hand = effector_of(goal, posture) - corner_of(goal, goal.path.size() - 1, posture);
  goal.target = goal.target - turn_left(term) * hand;
  goal.link_from_effector =
      rig.links[goal.path[goal.path.size() - kWristLinks]].parent_from_written;
  goal.path.resize(goal.path.size() - kWristLinks);
  goal.orientation.reset();
  return goal;
}

}  // namespace

std::optional<Values> pose_by_wrists(const Rig& rig, Errors& errors) {
  errors.measure(Values(rig.links.size()));
  std::vector<const Term*> wrists;
  for (const Term& term : errors.terms()) {
    if (has_own_wrist(rig, term, errors.posture())) {
      wrists.push_back(&term);
    }
  }
  if (wrists.empty()) {
    return std::nullopt;
  }
  Rig arms = rig;
  for (const Term* term : wrists) {
    const auto index = static_cast<std::size_t>(term->goal - rig.goals.data());
    arms.goals[index] = goal_of_wrist(rig, *term, errors.posture());
  }
  Errors arm_errors(arms);
  Values values = best_pose(arms, arm_errors);
  errors.measure(values);
  errors.differentiate();
  for (const Term* term : wrists) {
    turn_ball_joint(rig, *term->goal, term->goal->path.size() - 1, errors.posture(),
                    turn_left(*term), values, BallChoice::kSameSideOfLock);
  }
  errors.measure(values);
  const bool is_met = 2 * errors.cost({.position = 1, .orientation = 1}) <= kMet * kMet;
  return is_met ? std::optional(values) : std::nullopt;
}

}  // namespace nr::ik
