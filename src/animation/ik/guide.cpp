#include "animation/ik/guide.h"

#include <functional>

#include "animation/ik/chain.h"
#include "animation/ik/start.h"
#include "animation/ik/swivel.h"
#include "math/quaternion.h"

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
struct Route {
  Vector from;  ///< The effector, from that root.
  Vector to;    ///< The target, likewise.

  // Each gives a point of the route, from the target. `share` runs from 0 to 1.

  /// In or out to the target's distance.
  Vector stretched(double share) const {
    const double radius = std::lerp(length(from), length(to), share);
    return (length(from) > kNoLength ? radius * unit(from) : from) - to;
  }

  /// Round to the target. Where there is no one way round, it goes straight.
  Vector swung(double share) const {
    const Vector swing = swing_between(from, to);
    return swing == Vector{} ? (1 - share) * (from - to)
                             : from_rotation_vector((share - 1) * swing) * to - to;
  }
};

class Guide {
 public:
  Guide(const Rig& rig, Errors& errors, Descent& descent)
      : rig_(rig), errors_(errors), descent_(descent) {}

  Values lead_from(Values start) {
    values_ = std::move(start);
    // Folding comes first, so that the way a limb folds does not depend on the target's direction.
    lead_effectors(&Route::stretched);
    face_targets(rig_, values_);
    lead_effectors(&Route::swung);
    if (errors_.has(Demand::kPole)) {
      swivel_whole_limbs();
      swivel_to_poles();
    }
    if (errors_.has(Demand::kOrientation)) {
      turn_to_orientations();
    }
    errors_.aim_limbs();
    return values_;
  }

 private:
  std::vector<Route> route_of_each_term() {
    errors_.measure(values_);
    errors_.differentiate();
    const Posture& posture = errors_.posture();
    std::vector<Route> routes;
    for (const Term& term : errors_.terms()) {
      const Goal& goal = *term.goal;
      const Point root = corner_of(goal, own_root_step(rig_, goal, posture), posture);
      routes.push_back({effector_of(goal, posture) - root, goal.target - root});
    }
    return routes;
  }

  void lead_effectors(Vector (Route::*waypoint)(double) const) {
    const std::vector<Route> routes = route_of_each_term();
    for (int step = 0; step < kStepsOfStage + kCatchingSteps; ++step) {
      for (std::size_t i = 0; i < routes.size(); ++i) {
        Term& term = errors_.terms()[i];
        const bool is_led = term.demand == Demand::kPosition;
        term.expected = is_led ? (routes[i].*waypoint)(share_after(step)) : Vector{};
      }
      descent_.follow(values_, {.position = 1});
    }
  }

  void swivel_whole_limbs() {
    for (const Term& term : errors_.terms()) {
      if (term.limb) {
        errors_.aim_limbs();
        const Quaternion turn = from_rotation_vector(term.limb->swivel_to_pole(errors_.posture()));
        swivel_limb(rig_, *term.goal, term.limb->root(), turn, values_);
        errors_.measure(values_);
      }
    }
  }

  /// By small steps, for whatever swivel is left.
  void swivel_to_poles() {
    for (int step = 0; step < kStepsOfStage + kCatchingSteps; ++step) {
      errors_.aim_limbs(1.0 / std::max(kStepsOfStage - step, 1));
      errors_.measure(values_);
      descent_.follow(values_, {.position = 1, .swivel = 1});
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
