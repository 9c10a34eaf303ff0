#include "animation/ik/ik.h"

#include "animation/ik/analytic.h"
#include "animation/ik/guide.h"
#include "math/angle.h"
#include "math/hash.h"
#include "math/quaternion.h"

namespace nr::ik {
namespace {

/// An error under this, in the rig's units or in radians, counts as met.
constexpr double kMet = 1e-7;

constexpr Weights kTargets{.position = 1, .orientation = 0.1};
/// Newton's method weighs the prior by 1. Weights this far apart stand in for strict priorities
/// (Van Loan 1985), and `polish` gives back what a weaker task still takes from a stronger.
constexpr Weights kRanked{.position = 1e10, .orientation = 1e7, .swivel = 1e4, .bend = 1e4};

/// Once the guess has failed, this many restarts are compared, so that luck does not choose the
/// pose. That saves 69 jumps.
constexpr int kComparedStarts = 12;
/// A search gives up after this many starts. Limits can leave an orientation very few poses: with
/// no restarts, 164 of the Panda's targets are missed.
constexpr int kMostStarts = 32;
constexpr int kMostOrientedStarts = 120;
/// Rigs with more links than this get fewer starts: each costs more, and they are seldom stuck.
constexpr double kLinksForAllStarts = 16;

/// Returns a random pose within the limits and one turn (Beeson and Ames 2015). Starts count from
/// 1 and come in mirrored pairs, so that each joint is tried both ways.
Values seeded_pose(const Rig& rig, int start) {
  const std::uint64_t pair = hash_in(0, static_cast<std::uint64_t>((start + 1) / 2));
  Values values;
  for (const Link& link : rig.links) {
    const double width = link.slides ? 2 : 2 * kPi;
    const double low = std::max(link.low, std::min(-width / 2, link.high - width));
    const double high = std::min(link.high, low + width);
    const double share = unit_interval(hash_in(pair, values.size()));
    values.push_back(std::min(low + (start % 2 == 0 ? share : 1 - share) * (high - low), high));
  }
  return values;
}

struct Candidate {
  Values values;
  /// These are the errors of position, orientation and pole, and then the distance from the prior.
  std::array<double, 4> errors{};
  bool obeys_poles = false;

  /// Compares the errors in order. Rounding does not count, so the earlier of two alike stays.
  bool beats(const Candidate& other) const {
    constexpr std::array<double, 4> kAlike{kMet, 1e-4, 1e-3, 1e-4};
    for (std::size_t rank = 0; rank < kAlike.size(); ++rank) {
      if (std::abs(errors[rank] - other.errors[rank]) > kAlike[rank]) {
        return errors[rank] < other.errors[rank];
      }
    }
    return false;
  }
};

/// A search refines the guided guess, and compares seeded restarts if that is stuck.
class Search {
 public:
  explicit Search(const Rig& rig)
      : rig_(rig),
        tasks_(rig),
        descent_(rig, tasks_),
        guess_(guided_guess(rig, tasks_, descent_)) {}

  Values best_pose() {
    const int most = tasks_.has(TaskKind::kOrientation) ? kMostOrientedStarts : kMostStarts;
    // Giving up early on targets that are plainly too far saves 45% of the time.
    for (int start = 0; start < afforded(rig_.has_far_target ? 2 : most); ++start) {
      Values values = start_at(start);
      if (descent_.levenberg_marquardt(values, kTargets)) {
        consider(std::move(values), start);
      }
      if (best_ && ((start == 0 && best_->obeys_poles) || start >= afforded(kComparedStarts))) {
        break;
      }
    }
    // If no pose meets every goal, a few starts look for the nearest.
    const int nearest_starts = best_ ? 0 : afforded(kComparedStarts / 2 + 1);
    for (int start = 0; start < nearest_starts; ++start) {
      Values values = start_at(start);
      descent_.levenberg_marquardt(values, {.position = 1});
      consider(std::move(values), start);
    }
    return best_ ? best_->values : guess_.values;
  }

 private:
  int afforded(int starts) const {
    const double share = kLinksForAllStarts / static_cast<double>(rig_.links.size());
    return std::clamp(static_cast<int>(starts * share * share), 2, starts);
  }

  Values start_at(int start) const { return start == 0 ? guess_.values : seeded_pose(rig_, start); }

  /// Refines the pose that a start has led to, and keeps it if it is the best so far. Newton's
  /// method saves 27 jumps here.
  void consider(Values values, int start) {
    constexpr int kMostAims = 10;
    const Values prior = start == 0 ? guess_.prior : Values(values.size());
    // A limb's chord can move, as when a torso leans, so Newton's method repeats until it is still.
    tasks_.aim_limbs();
    for (int aims = 0; aims < kMostAims; ++aims) {
      descent_.newton(values, kRanked, prior);
      if (tasks_.aim_limbs() < 1e-5) {
        break;
      }
    }
    polish(values);
    Candidate candidate = judge(values, prior);
    if (!best_ || candidate.beats(*best_)) {
      best_ = std::move(candidate);
    }
  }

  /// Meets exactly what can be met, by the least change. Without it, the Panda misses 10 targets.
  void polish(Values& values) {
    tasks_.measure(values);
    const bool is_swivel_near = tasks_.has(TaskKind::kPole) && tasks_.cost({.swivel = 1}) < 1e-4;
    if ((is_swivel_near &&
         try_to_meet(values, {.position = 1, .orientation = 0.1, .swivel = 0.1})) ||
        try_to_meet(values, kTargets)) {
      return;
    }
    if (tasks_.has(TaskKind::kOrientation)) {
      descent_.newton(values, {kRanked.position, kRanked.orientation}, Values(values));
    }
    descent_.newton(values, {kRanked.position}, Values(values));
  }

  /// Changes `values` only if they nearly meet the weighted tasks, and can be made to meet them.
  bool try_to_meet(Values& values, const Weights& weights) {
    tasks_.measure(values);
    Values moved = values;
    if (tasks_.cost(weights) > 1e-4 || !descent_.levenberg_marquardt(moved, weights)) {
      return false;
    }
    values = std::move(moved);
    return true;
  }

  Candidate judge(const Values& values, const Values& prior) const {
    double squares = 0;
    bool is_at_a_limit = false;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Link& link = rig_.links[i];
      squares += (values[i] - prior[i]) * (values[i] - prior[i]);
      is_at_a_limit |=
          link.low < link.high && std::min(values[i] - link.low, link.high - values[i]) < 1e-3;
    }
    const auto error = [&](const Weights& weights) { return std::sqrt(2 * tasks_.cost(weights)); };
    // With no limit in the way, a swivel that remains is one that the chain cannot make.
    const bool is_blocked = is_at_a_limit && error({.swivel = 1}) > kMet;
    return {.values = values,
            .errors = {error({.position = 1}), error({.orientation = 1}),
                       error({.swivel = 1, .bend = 1}), std::sqrt(squares)},
            .obeys_poles = !is_blocked && !tasks_.any_limb_bends_away()};
  }

  const Rig& rig_;
  Tasks tasks_;
  Descent descent_;
  Guess guess_;
  std::optional<Candidate> best_;
};

/// Returns the rotation, in the rig's frame, from an effector's orientation to its goal's.
Quaternion turn_left(const Task& task) {
  return {-task.error.x / 2, -task.error.y / 2, -task.error.z / 2, task.half_cosine};
}

/// Solves each oriented chain that ends in a ball joint as two problems: the arm places the wrist,
/// and the wrist turns the hand (Pieper 1968). Solved as one, the elbow would dodge whenever the
/// wrist neared its gimbal lock. Returns none if there is no wrist, or some goal is then missed.
std::optional<Values> pose_by_wrists(const Rig& rig, Tasks& tasks) {
  constexpr std::size_t kWristLinks = 3;
  tasks.measure(Values(rig.links.size()));
  const Frames& frames = tasks.frames();
  Rig arms = rig;
  std::vector<const Task*> wrists;
  for (const Task& task : tasks.all()) {
    const Chain& chain = *task.chain;
    const std::size_t last = chain.path.size() - 1;
    if (task.kind == TaskKind::kOrientation && last >= kWristLinks &&
        first_own_depth(rig, chain) + kWristLinks <= chain.path.size() &&
        ends_ball_joint(rig, chain, last, frames)) {
      Chain& arm = arms.chains[static_cast<std::size_t>(&chain - rig.chains.data())];
      const Vector hand = effector_of(chain, frames) - pivot_at(chain, last, frames);
      arm.target = chain.target - turn_left(task) * hand;
      arm.orientation.reset();
      arm.path.resize(chain.path.size() - kWristLinks);
      arm.dof_from_effector = rig.links[chain.path[arm.path.size()]].parent_from_written;
      wrists.push_back(&task);
    }
  }
  if (wrists.empty()) {
    return std::nullopt;
  }
  Values values = Search(arms).best_pose();
  tasks.measure(values);
  for (const Task* task : wrists) {
    turn_ball_joint(rig, *task->chain, task->chain->path.size() - 1, turn_left(*task), values,
                    BallChoice::kSameSideOfLock);
  }
  tasks.measure(values);
  const bool is_met = 2 * tasks.cost({.position = 1, .orientation = 1}) <= kMet * kMet;
  return is_met ? std::optional(values) : std::nullopt;
}

/// Returns a link's value in its Dof's units. A limit or the written value comes back exactly.
double dof_value(const Dof& dof, const Link& link, double value) {
  constexpr double kUnmoved = 1e-12;
  if (std::abs(value) < kUnmoved) {
    return dof.written;
  }
  if (value == link.low || value == link.high) {
    return value == link.low ? dof.low : dof.high;
  }
  return std::clamp(dof.written + value * link.unit, dof.low, dof.high);
}

std::vector<std::optional<IkMiss>> misses_of(const Rig& rig, Tasks& tasks) {
  std::vector<std::optional<IkMiss>> misses(rig.chains.size());
  for (const Task& task : tasks.all()) {
    const double error = length(task.error);
    std::optional<IkMiss>& miss = misses[static_cast<std::size_t>(task.chain - rig.chains.data())];
    if (task.kind == TaskKind::kPosition && !(error <= kMet + rig.rounding)) {
      miss = IkMiss{.distance = error * rig.size};
    } else if (task.kind == TaskKind::kOrientation && !(error <= kMet)) {
      miss = IkMiss{.distance = miss.value_or(IkMiss{}).distance,
                    .degrees = degrees(2 * std::atan2(error / 2, task.half_cosine))};
    }
  }
  return misses;
}

}  // namespace
}  // namespace nr::ik

namespace nr {

IkPose solve_ik(std::span<const Dof> dofs, std::span<const IkGoal> goals) {
  const ik::Rig rig = ik::rig_of(dofs, goals);
  ik::Tasks tasks(rig);
  const std::optional<ik::Values> by_wrists = ik::pose_by_wrists(rig, tasks);
  ik::Values values = by_wrists ? *by_wrists : ik::Search(rig).best_pose();
  tasks.measure(values);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = ik::dof_value(dofs[i], rig.links[i], values[i]);
  }
  return {std::move(values), ik::misses_of(rig, tasks)};
}

}  // namespace nr
