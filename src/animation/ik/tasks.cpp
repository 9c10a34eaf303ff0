#include "animation/ik/tasks.h"

#include "math/quaternion.h"

namespace nr::ik {
namespace {

/// Returns the rotation that keeps a frame's x axis and its xy plane (Gram and Schmidt). So a
/// mirror counts as a reversed z.
Affine without_scale(const Affine& frame) {
  const Vector x = unit(frame.column(0));
  const Vector y = unit(across(frame.column(1), x));
  return is_finite(y) ? from_columns(x, y, cross(x, y), {}) : Affine{};
}

/// Returns the angular velocity of a frame's rotation `axes`, when the frame moves by `spin`.
Vector angular_velocity(const Affine& axes, const Affine& spin) {
  const Vector of_x = spin * axes.column(0);
  const Vector of_y = spin * axes.column(1);
  return axes *
         Vector{dot(axes.column(2), of_y), -dot(axes.column(2), of_x), dot(axes.column(1), of_x)};
}

void differentiate(Task& task, const Frames& frames) {
  const std::vector<std::size_t>& path = task.chain->path;
  task.velocities.resize(path.size());
  task.jacobian.resize(path.size());
  if (task.limb) {
    task.limb->find_velocities(frames, task.velocities);
    task.error_by_feature = task.limb->jacobian(task.limb->centre(frames));
  } else if (task.kind == TaskKind::kOrientation) {
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
      task.velocities[depth] = angular_velocity(task.axes, frames[path[depth]].spin);
    }
    task.error_by_feature = cross_matrix(-0.5 * task.error);
    auto& [x, y, z] = task.error_by_feature.rows;
    x.x = y.y = z.z = task.half_cosine;
  } else {
    const Point effector = effector_of(*task.chain, frames);
    for (std::size_t depth = 0; depth < path.size(); ++depth) {
      const LinkFrame& link = frames[path[depth]];
      task.velocities[depth] = link.spin * (effector - link.pivot()) + link.drift;
    }
  }
  for (std::size_t depth = 0; depth < path.size(); ++depth) {
    task.jacobian[depth] = task.error_by_feature * task.velocities[depth];
  }
}

/// Returns the vector whose product with a later link's velocity is the second derivative of
/// dot(force, error) by the two links. An earlier link carries a later one's velocity round.
Vector curvature_at(const Task& task, std::size_t depth, const Frames& frames, Vector centre) {
  const Vector pull = transposed_times(task.error_by_feature, task.force);
  const Vector velocity = task.velocities[depth];
  if (task.kind == TaskKind::kOrientation) {
    return 0.5 * cross(pull, velocity) - (dot(task.force, task.error) / 4) * velocity;
  }
  const Vector carried = transposed_times(frames[task.chain->path[depth]].spin, pull);
  return task.limb ? carried + task.limb->curvature(centre, task.force, velocity) : carried;
}

/// Adds dot(v, later[i]) to the Hessian, for the link at `depth` and each link i from there on.
void add_column(const Chain& chain, std::size_t depth, Vector v, const std::vector<Vector>& later,
                Quadratic& model) {
  for (std::size_t i = depth; i < chain.path.size(); ++i) {
    model.at(chain.path[i], chain.path[depth]) += dot(v, later[i]);
  }
}

}  // namespace

Vector Task::weighted(Vector v, const Weights& weights) const {
  if (kind == TaskKind::kPole) {
    return {weights.swivel * v.x, weights.bend * v.y, 0};
  }
  return (kind == TaskKind::kPosition ? weights.position : weights.orientation) * v;
}

Vector Task::jacobian_times(const Values& step) const {
  Vector sum;
  for (std::size_t i = 0; i < jacobian.size(); ++i) {
    sum = sum + step[chain->path[i]] * jacobian[i];
  }
  return sum;
}

void Task::add_transposed_jacobian_times(Vector v, std::vector<double>& sum) const {
  for (std::size_t i = 0; i < jacobian.size(); ++i) {
    sum[chain->path[i]] += dot(jacobian[i], v);
  }
}

Tasks::Tasks(const Rig& rig) : rig_(rig), frames_(frames_of(rig, Values(rig.links.size()))) {
  for (const Chain& chain : rig.chains) {
    tasks_.emplace_back(TaskKind::kPosition, chain);
    if (chain.orientation) {
      tasks_.emplace_back(TaskKind::kOrientation, chain);
    }
    if (std::optional<Limb> limb = chain.pole ? Limb::of(rig, chain, frames_) : std::nullopt) {
      tasks_.emplace_back(TaskKind::kPole, chain, std::move(limb));
    }
  }
}

void Tasks::measure(const Values& values) {
  forward_kinematics(rig_, values, frames_);
  for (Task& task : tasks_) {
    const Chain& chain = *task.chain;
    if (task.limb) {
      task.error = task.limb->error(task.limb->centre(frames_));
    } else if (task.kind == TaskKind::kOrientation) {
      task.axes = without_scale(frames_[chain.path.back()].rig_from_link * chain.dof_from_effector);
      const Quaternion off =
          quaternion_of(task.axes) * inverse(chain.orientation.value_or(Quaternion{}));
      task.error = std::copysign(2.0, off.w) * Vector{off.x, off.y, off.z};
      task.half_cosine = std::abs(off.w);
    } else {
      task.error = effector_of(chain, frames_) - chain.target;
    }
  }
}

double Tasks::cost(const Weights& weights) const {
  double sum = 0;
  for (const Task& task : tasks_) {
    sum += dot(task.error, task.weighted(task.error, weights));
  }
  return sum / 2;
}

void Tasks::expand(const Weights& weights, Quadratic& model) {
  find_velocities(rig_, frames_);
  model.gradient.assign(frames_.size(), 0);
  model.hessian.assign(frames_.size() * frames_.size(), 0);
  for (Task& task : tasks_) {
    if (task.weighted({1, 1, 1}, weights) == Vector{}) {
      continue;
    }
    differentiate(task, frames_);
    task.add_transposed_jacobian_times(task.weighted(task.error, weights), model.gradient);
    for (std::size_t depth = 0; depth < task.jacobian.size(); ++depth) {
      const Vector column = task.weighted(task.jacobian[depth], weights);
      add_column(*task.chain, depth, column, task.jacobian, model);
    }
  }
}

void Tasks::add_curvature(Quadratic& model) const {
  for (const Task& task : tasks_) {
    const Vector centre = task.limb ? task.limb->centre(frames_) : Vector{};
    for (std::size_t depth = 0; depth < task.velocities.size(); ++depth) {
      const Vector column = curvature_at(task, depth, frames_, centre);
      add_column(*task.chain, depth, column, task.velocities, model);
    }
  }
}

double Tasks::aim_limbs(double share) {
  double farthest = 0;
  for (Task& task : tasks_) {
    farthest = std::max(farthest, task.limb ? task.limb->aim(frames_, share) : 0);
  }
  return farthest;
}

bool Tasks::any_limb_bends_away() const {
  return std::ranges::any_of(
      tasks_, [&](const Task& task) { return task.limb && task.limb->bends_away(frames_); });
}

}  // namespace nr::ik
