// Three ways downhill from a pose, all within the limits.
#pragma once

#include "animation/ik/errors.h"

namespace nr::ik {

/// Each leaves `errors` measured at the values that it gives back.
class Descent {
 public:
  Descent(const Rig& rig, Errors& errors) : rig_(rig), errors_(errors) {}

  /// One damped step toward each term's expected error, from values that are measured already. It
  /// makes no choices, so it is continuous in all that it is given.
  void follow(Values& values, const Weights& weights);

  /// Drives the errors to zero by damped least squares (Wampler 1986; Nakamura and Hanafusa 1986).
  /// It gives up as soon as it is stuck, and says whether it got there.
  bool approach(Values& values, const Weights& weights);

  /// Minimises the errors' cost plus half the squared distance from `prior`, by Newton's method.
  /// It runs to the minimum, so the result does not depend on the steps that led there.
  void settle(Values& values, const Weights& weights, const Values& prior);

 private:
  struct Objective {
    const Weights& weights;
    const Values& prior;
  };

  void start_model(const Values& values, const Weights& weights);
  void move(const Values& from, double share, const Values& step);
  bool try_damped_step(const Values& values, const Weights& weights, double cost, double& damping);

  double cost_at(const Values& values, const Objective& objective);
  bool find_newton_step(const Values& values, const Objective& objective, double& damping);
  bool try_newton_step(const Values& values, const Objective& objective, double share, double bar);
  void unwind(Values& values, const Values& prior) const;

  const Rig& rig_;
  Errors& errors_;
  Quadratic model_;
  BoundedStep solver_;
  Values step_;
  Values correction_;
  Values trial_;
  std::vector<Vector> starting_errors_;  ///< Of each term, where the step starts.
};

}  // namespace nr::ik
