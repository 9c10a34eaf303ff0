#include "animation/ik/descent.h"

#include "math/angle.h"

namespace nr::ik {
namespace {

/// No step is longer than this, in radians, so that a limb keeps its way of bending.
constexpr double kLongestStep = 0.5;

constexpr double kFollowingDamping = 0.03;

constexpr int kMostMarquardtSteps = 80;
constexpr double kArrivedCost = 1e-25;
/// This cost is low enough where rounding or a singular pose stops Levenberg-Marquardt.
constexpr double kNearCost = 1e-16;
/// Levenberg-Marquardt is stuck when this many steps in a row each leave this share of the cost.
constexpr int kMostSlowSteps = 4;
constexpr double kSlowShare = 0.97;

constexpr int kMostNewtonSteps = 120;
constexpr int kMostCorrections = 12;
/// Newton's method squares the error, so a step this short is the last that matters.
constexpr double kLastStep = 1e-6;
/// Rounding alone may raise the cost by this share.
constexpr double kCostRounding = 1e-12;

double longest_of(const Values& step) {
  double longest = 0;
  for (const double entry : step) {
    longest = std::max(longest, std::abs(entry));
  }
  return longest;
}

/// Takes whole turns out of each distance from `prior`, where the limits allow.
void unwind(const Rig& rig, Values& values, const Values& prior) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Link& link = rig.links[i];
    if (!link.slides && std::abs(values[i] - prior[i]) > kPi) {
      const double nearest = prior[i] + std::remainder(values[i] - prior[i], 2 * kPi);
      values[i] = nearest >= link.low && nearest <= link.high ? nearest : values[i];
    }
  }
}

}  // namespace

void Descent::start_model(const Values& values, const Weights& weights) {
  tasks_.expand(weights, model_);
  solver_.low.resize(values.size());
  solver_.high.resize(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    solver_.low[i] = rig_.links[i].low - values[i];
    solver_.high[i] = rig_.links[i].high - values[i];
  }
}

void Descent::set_trial(const Values& from, double share, const Values& step) {
  // A step to a limit lands on it exactly, in spite of rounding.
  constexpr double kSnap = 1e-14;
  trial_.resize(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Link& link = rig_.links[i];
    const double value = from[i] + share * step[i];
    trial_[i] = value < link.low + kSnap ? link.low : value;
    trial_[i] = value > link.high - kSnap ? link.high : trial_[i];
  }
}

void Descent::damped_step(Values& values, const Weights& weights) {
  start_model(values, weights);
  double squared_lag = 0;
  for (const Task& task : tasks_.all()) {
    task.add_transposed_jacobian_times(-task.weighted(task.expected, weights), model_.gradient);
    const Vector lag = task.error - task.expected;
    squared_lag += dot(lag, task.weighted(lag, weights));
  }
  // The curvature that the model leaves out grows with the lag and with the count of links.
  const double curvature = std::sqrt(squared_lag) * static_cast<double>(values.size());
  if (solver_.solve(model_, kFollowingDamping * curvature + 1e-9, step_)) {
    set_trial(values, 1, step_);
    values.swap(trial_);
    tasks_.measure(values);
  }
}

// The damping rises until the step gains, as in Marquardt 1963.
bool Descent::try_damped_step(const Values& values, const Weights& weights, double cost,
                              double& damping) {
  constexpr int kMostTries = 12;
  for (int tries = 0; tries < kMostTries; ++tries) {
    // The damping shrinks with the error, to end quickly even at a singular pose (Sugihara 2011).
    if (solver_.solve(model_, damping * std::sqrt(cost) + 1e-14, step_)) {
      set_trial(values, kLongestStep / std::max(longest_of(step_), kLongestStep), step_);
      tasks_.measure(trial_);
      if (tasks_.cost(weights) < cost) {
        return true;
      }
    }
    damping = std::max(10 * damping, 1e-3);
  }
  return false;
}

bool Descent::levenberg_marquardt(Values& values, const Weights& weights) {
  tasks_.measure(values);
  double cost = tasks_.cost(weights);
  double damping = 1e-5;
  int slow_steps = 0;
  for (int steps = 0; steps < kMostMarquardtSteps; ++steps) {
    if (cost < kArrivedCost || slow_steps == kMostSlowSteps) {
      break;
    }
    start_model(values, weights);
    if (!try_damped_step(values, weights, cost, damping)) {
      tasks_.measure(values);
      break;
    }
    values.swap(trial_);
    slow_steps = tasks_.cost(weights) > kSlowShare * cost ? slow_steps + 1 : 0;
    cost = tasks_.cost(weights);
    damping = std::max(damping / 3, 1e-5);
  }
  return cost < kNearCost + rig_.rounding * rig_.rounding;
}

double Descent::cost_at(const Values& values, const Objective& objective) {
  tasks_.measure(values);
  double squares = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    squares += (values[i] - objective.prior[i]) * (values[i] - objective.prior[i]);
  }
  return tasks_.cost(objective.weights) + squares / 2;
}

// The forces come from the step's own forecast, since a heavy weight times a measured error is
// mostly noise (the primal-dual form of Gould 1986); that saves 15% of the time. With
// Gauss-Newton's Hessian alone, poses take over three times as long, since missed targets converge
// slowly.
bool Descent::find_newton_step(const Values& values, const Objective& objective, double& damping) {
  start_model(values, objective.weights);
  tasks_.add_curvature(model_);
  for (std::size_t i = 0; i < values.size(); ++i) {
    model_.gradient[i] += values[i] - objective.prior[i];
    model_.at(i, i) += 1;
  }
  while (!solver_.solve(model_, damping, step_)) {
    damping = std::max(4 * damping, 0.25);
    if (damping > 1e30) {
      return false;
    }
  }
  starting_errors_.clear();
  for (Task& task : tasks_.all()) {
    starting_errors_.push_back(task.error);
    task.force = task.weighted(task.error + task.jacobian_times(step_), objective.weights);
  }
  return true;
}

// A straight step leaves the curved set of poses that meet the targets. Second-order corrections
// bring it back before it is judged (Fletcher 1982), which halves the time for the Panda.
bool Descent::try_newton_step(const Values& values, const Objective& objective, double share,
                              double bar) {
  std::vector<Task>& tasks = tasks_.all();
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    tasks[i].expected = starting_errors_[i] + share * tasks[i].jacobian_times(step_);
  }
  set_trial(values, share, step_);
  double cost = cost_at(trial_, objective);
  for (int count = 0; count < kMostCorrections && !(cost <= bar); ++count) {
    correction_.assign(values.size(), 0);
    for (const Task& task : tasks) {
      task.add_transposed_jacobian_times(
          task.weighted(task.error - task.expected, objective.weights), correction_);
    }
    solver_.solve_again(correction_);
    set_trial(trial_, 1, correction_);
    const double excess = cost - bar;
    cost = cost_at(trial_, objective);
    if (!(cost - bar < 0.7 * excess)) {
      return false;
    }
  }
  return cost <= bar;
}

void Descent::newton(Values& values, const Weights& weights, const Values& prior) {
  const Objective objective{weights, prior};
  double cost = cost_at(values, objective);
  for (Task& task : tasks_.all()) {
    task.force = task.weighted(task.error, weights);
  }
  double damping = 0;
  double radius = kLongestStep;
  for (int steps = 0; steps < kMostNewtonSteps; ++steps) {
    const double bar = cost + kCostRounding * (1 + cost);
    if (!find_newton_step(values, objective, damping)) {
      return;
    }
    const double longest = longest_of(step_);
    double share = radius / std::max(longest, radius);
    while (!try_newton_step(values, objective, share, bar)) {
      share /= 3;
      radius = share * longest;
      if (radius < 1e-3 * kLastStep) {
        tasks_.measure(values);
        return;
      }
    }
    values.swap(trial_);
    unwind(rig_, values, prior);
    cost = cost_at(values, objective);
    if (longest * (1 + damping) < kLastStep) {
      return;
    }
    radius = std::min(2 * radius, kLongestStep);
    damping = damping > 0.1 ? damping / 8 : 0;
  }
}

}  // namespace nr::ik
