#include "animation/ik/ik.h"

#include "animation/ik/search.h"
#include "animation/ik/wrist.h"
#include "math/angle.h"

namespace nr::ik {
namespace {

/// In the Freedom's own units. At a limit or the written value, it is exactly that.
double value_of(const Dof& dof, const Link& link, double value) {
  constexpr double kUnmoved = 1e-12;
  if (std::abs(value) < kUnmoved) {
    return resting_value(dof);
  }
  if (value == link.low || value == link.high) {
    return value == link.low ? dof.low : dof.high;
  }
  const double moved = resting_value(dof) + value * link.unit;
  return std::min(std::max(moved, dof.low), dof.high);
}

void note_misses(const Rig& rig, const Errors& errors, IkPose& pose) {
  for (const Term& term : errors.terms()) {
    const double error = length(term.error);
    std::optional<IkMiss>& miss = pose.misses[term.goal->source];
    if (term.demand == Demand::kPosition && !(error <= kMet + rig.rounding)) {
      miss = IkMiss{.distance = error * rig.size};
    } else if (term.demand == Demand::kOrientation && !(error <= kMet)) {
      miss = IkMiss{.distance = miss.value_or(IkMiss{}).distance,
                    .degrees = degrees(2 * std::atan2(error / 2, term.half_cosine))};
    }
  }
}

}  // namespace
}  // namespace nr::ik

namespace nr {

IkPose solve_ik(std::span<const Dof> dofs, std::span<const IkGoal> goals) {
  IkPose pose;
  pose.values.resize(dofs.size());
  std::transform(dofs.begin(), dofs.end(), pose.values.begin(), ik::resting_value);
  pose.misses.resize(goals.size());
  for (const ik::Rig& rig : ik::rigs_of(dofs, goals)) {
    ik::Errors errors(rig);
    const std::optional<ik::Values> by_wrists = ik::pose_by_wrists(rig, errors);
    const ik::Values values = by_wrists ? *by_wrists : ik::best_pose(rig, errors);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const ik::Link& link = rig.links[i];
      if (link.source != ik::kNoSource) {
        pose.values[link.source] = ik::value_of(dofs[link.source], link, values[i]);
      }
    }
    ik::note_misses(rig, errors, pose);
  }
  return pose;
}

}  // namespace nr
