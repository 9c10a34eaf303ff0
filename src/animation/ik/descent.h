// Three ways to lower a pose's errors, all within the joints' limits.
#pragma once

#include "animation/ik/tasks.h"

namespace nr::ik {

/// Each method leaves `tasks` measured at the values that it gives back.
class Descent {
 public:
  Descent(const Rig& rig, Tasks& tasks) : rig_(rig), tasks_(tasks) {}

  /// Takes one damped least-squares step toward each task's expected error, from values that are
  /// measured already. The step makes no choices, so it is continuous in all that it is given.
  void damped_step(Values& values, const Weights& weights);

  /// Drives the errors to zero (Wampler 1986; Nakamura and Hanafusa 1986), and returns whether it
  /// got there. It gives up as soon as it is stuck, so restarts cost less than by `newton`: the
  /// Panda is solved 12% sooner.
  bool levenberg_marquardt(Values& values, const Weights& weights);

  /// Minimises the tasks' cost plus half the squared distance from `prior`. It runs to the minimum,
  /// so the result does not depend on the steps that led there.
  void newton(Values& values, const Weights& weights, const Values& prior);

 private:
  struct Objective {
    const Weights& weights;
    const Values& prior;
  };

  void start_model(const Values& values, const Weights& weights);
  void set_trial(const Values& from, double share, const Values& step);
  bool try_damped_step(const Values& values, const Weights& weights, double cost, double& damping);

  double cost_at(const Values& values, const Objective& objective);
  bool find_newton_step(const Values& values, const Objective& objective, double& damping);
  bool try_newton_step(const Values& values, const Objective& objective, double share, double bar);

  const Rig& rig_;
  Tasks& tasks_;
  Quadratic model_;
  BoundedStep solver_;
  Values step_;
  Values correction_;
  Values trial_;
  std::vector<Vector> starting_errors_;  ///< Each task had this error where the step starts.
};

}  // namespace nr::ik
