// How far a pose is from each thing asked of it, with first and second derivatives.
#pragma once

#include "animation/ik/pole.h"
#include "animation/ik/step.h"

namespace nr::ik {

enum class TaskKind : std::uint8_t { kPosition, kOrientation, kPole };

/// Each kind of squared error counts for this much in the cost.
struct Weights {
  double position = 0;
  double orientation = 0;
  double swivel = 0;
  double bend = 0;
};

/// A task is one demand of one goal. Its error is a function of one feature of the pose: the
/// effector's position, the effector's rotation or the limb's centre.
struct Task {
  Task(TaskKind of_kind, const Chain& of_chain, std::optional<Limb> of_limb = {})
      : kind(of_kind), chain(&of_chain), limb(std::move(of_limb)) {}

  TaskKind kind;
  const Chain* chain;
  std::optional<Limb> limb;  ///< Only a pole's task has a limb.

  /// An orientation's error is twice the vector part of the quaternion from goal to effector.
  Vector error;
  double half_cosine = 1;  ///< An orientation keeps that quaternion's scalar part here.
  Affine axes;             ///< An orientation keeps the effector's rotation here.

  // `Tasks::expand` sets these three for a task that has weight. The lists follow the chain's path.
  Affine error_by_feature;         ///< This is the error's derivative by the feature.
  std::vector<Vector> velocities;  ///< These are the feature's derivatives by the links' values.
  std::vector<Vector> jacobian;    ///< These are the error's derivatives by the links' values.

  Vector expected;  ///< The next step is meant to leave this error.
  Vector force;     ///< Newton's method keeps the task's Lagrange multiplier here.

  Vector weighted(Vector v, const Weights& weights) const;
  Vector jacobian_times(const Values& step) const;
  void add_transposed_jacobian_times(Vector v, std::vector<double>& sum) const;
};

/// All of a rig's tasks describe one pose, the last that `measure` was given.
class Tasks {
 public:
  explicit Tasks(const Rig& rig);

  void measure(const Values& values);

  /// Returns half the weighted sum of the squared errors.
  double cost(const Weights& weights) const;
  /// Sets `model` to the cost's gradient and its Gauss-Newton Hessian.
  void expand(const Weights& weights, Quadratic& model);
  /// Adds the rest of the Hessian after `expand`, for each task's force.
  void add_curvature(Quadratic& model) const;

  /// Aims each limb, and returns the farthest that a chord has moved. The errors are then stale.
  double aim_limbs(double share = 1);
  bool any_limb_bends_away() const;

  bool has(TaskKind kind) const { return std::ranges::count(tasks_, kind, &Task::kind) > 0; }
  const Frames& frames() const { return frames_; }
  std::vector<Task>& all() { return tasks_; }

 private:
  const Rig& rig_;
  Frames frames_;
  std::vector<Task> tasks_;
};

}  // namespace nr::ik
