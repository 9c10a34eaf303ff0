#include "motion/reach_guide.h"

#include <functional>

#include "math/quaternion.h"
#include "motion/reach_chain.h"
#include "motion/reach_start.h"

namespace nr::ik {
namespace {

constexpr int kStepsOfStage = 10;
/// Damped steps lag behind the route, so each stage ends with these, to catch up.
constexpr int kCatchingSteps = 3;
constexpr double kMostNudge = 0.05;  ///< Radians.

/// How much of a stage is done after each of its steps.
double share_after(int step) {
  return std::min((step + 1.0) / kStepsOfStage, 1.0);
}

/// An effector's way to its target, about the root of its limb.
class Route {
 public:
  Route(Point root, Point start, Point target) : from_(start - root), to_(target - root) {
    const Vector normal = cross(from_, to_);
    if (length(normal) > 0) {
      swing_ = std::atan2(length(normal), dot(from_, to_)) * unit(normal);
    }
  }

  /// A point of the route, from the target. Each share runs from 0 to 1.
  Vector offset(double stretched, double swung) const {
    if (length(from_) < kNoLength) {
      return (swung - 1) * to_;
    }
    const double radius = std::lerp(length(from_), length(to_), stretched);
    return swung < 1 ? radius * (from_rotation_vector(swung * swing_) * unit(from_)) - to_
                     : Vector{};
  }

 private:
  Vector from_;
  Vector to_;
  Vector swing_;  ///< The axis times the angle in radians.
};

class Guide {
 public:
  Guide(const Rig& rig, Errors& errors, Descent& descent)
      : rig_(rig), errors_(errors), descent_(descent) {}

  Values lead_from(Values start) {
    values_ = std::move(start);
    face_target(rig_, values_);
    errors_.measure(values_);
    lead_to_targets();
    if (errors_.has(Demand::kPole)) {
      swivel_to_poles();
    }
    if (errors_.has(Demand::kOrientation)) {
      turn_to_orientations();
    }
    errors_.aim_limbs();
    return values_;
  }

 private:
  std::vector<Route> routes() {
    errors_.differentiate();
    const Posture& posture = errors_.posture();
    std::vector<Route> routes;
    for (const Term& term : errors_.terms()) {
      const Goal& goal = *term.goal;
      const std::size_t root = last_still_step(goal, first_own_step(rig_, goal), posture);
      routes.emplace_back(corner_of(goal, root, posture), effector_of(goal, posture), goal.target);
    }
    return routes;
  }

  // Folding comes first, so that the way a limb folds does not depend on the target's direction.
  void lead_to_targets() {
    const std::vector<Route> of_terms = routes();
    const auto step_to = [&](double stretched, double swung) {
      for (std::size_t i = 0; i < of_terms.size(); ++i) {
        Term& term = errors_.terms()[i];
        term.expected =
            term.demand == Demand::kPosition ? of_terms[i].offset(stretched, swung) : Vector{};
      }
      descent_.follow(values_, {.position = 1});
    };
    for (int step = 0; step < kStepsOfStage; ++step) {
      step_to(share_after(step), 0);
    }
    for (int step = 0; step < kStepsOfStage + kCatchingSteps; ++step) {
      step_to(1, share_after(step));
    }
  }

  /// A limb on a ball joint swivels as one piece, so half a turn either way gives the same pose.
  std::vector<bool> links_held_in_swivel() const {
    std::vector<bool> is_held(rig_.links.size(), true);
    for (const Term& term : errors_.terms()) {
      if (!term.limb) {
        continue;
      }
      const Goal& goal = *term.goal;
      const std::size_t root = term.limb->root();
      const bool is_on_ball = ends_ball_joint(rig_, goal, root, errors_.posture());
      const std::size_t end = is_on_ball ? root + 1 : goal.path.size();
      for (std::size_t step = is_on_ball ? root - 2 : 0; step < end; ++step) {
        is_held[goal.path[step]] = false;
      }
    }
    return is_held;
  }

  void swivel_to_poles() {
    const std::vector<bool> is_held = links_held_in_swivel();
    for (int step = 0; step < kStepsOfStage + kCatchingSteps; ++step) {
      // An effector that fell short stays where it is: the links left free could not help it.
      for (Term& term : errors_.terms()) {
        term.expected = step == 0 && !term.limb ? term.error : term.expected;
      }
      errors_.aim_limbs(1.0 / std::max(kStepsOfStage - step, 1));
      errors_.measure(values_);
      descent_.follow(values_, {.position = 1, .swivel = 1}, is_held);
    }
  }

  void turn_to_orientations() {
    std::vector<Vector> starting_errors;
    for (const Term& term : errors_.terms()) {
      starting_errors.push_back(term.demand == Demand::kOrientation ? term.error : Vector{});
    }
    for (int step = 0; step < kStepsOfStage + kCatchingSteps; ++step) {
      for (std::size_t i = 0; i < starting_errors.size(); ++i) {
        errors_.terms()[i].expected = (1 - share_after(step)) * starting_errors[i];
      }
      descent_.follow(values_, {.position = 1, .orientation = 0.1, .swivel = 0.1});
    }
  }

  const Rig& rig_;
  Errors& errors_;
  Descent& descent_;
  Values values_;
};

/// `start`, mirrored for each limb that was last measured bending away from its pole.
Values with_stubborn_limbs_mirrored(const Rig& rig, const Errors& errors, Values start) {
  for (const Term& term : errors.terms()) {
    if (term.limb && term.limb->bends_away(term.limb->centre(errors.posture()))) {
      mirror_bends(rig, *term.goal, term.limb->root(), start);
    }
  }
  return start;
}

}  // namespace

Guided guided_pose(const Rig& rig, Errors& errors, Descent& descent) {
  errors.measure(Values(rig.links.size()));
  // The nudges fade out as the written pose comes to meet the targets.
  const double miss = std::sqrt(errors.cost({.position = 1, .orientation = 1}));
  Values nudge = nudges(rig, std::min(kMostNudge, 10 * miss));

  Guide guide(rig, errors, descent);
  Values values = guide.lead_from(nudge);
  // A hinged limb cannot swivel to the pole's side, so it must set out bent the other way.
  if (errors.any_limb_bends_away()) {
    values = guide.lead_from(with_stubborn_limbs_mirrored(rig, errors, nudge));
    nudge.assign(nudge.size(), 0);
  }
  Values prior(values.size());
  std::transform(values.begin(), values.end(), nudge.begin(), prior.begin(), std::minus<>());
  return {std::move(values), std::move(prior)};
}

}  // namespace nr::ik
