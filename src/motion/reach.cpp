#include "motion/reach.h"

#include "math/angle.h"
#include "motion/reach_search.h"
#include "motion/reach_wrist.h"

namespace nr::ik {
namespace {

/// In the Freedom's own units. At a limit or the written value, it is exactly that.
double value_of(const Freedom& freedom, const Link& link, double value) {
  constexpr double kUnmoved = 1e-12;
  if (std::abs(value) < kUnmoved) {
    return resting_value(freedom);
  }
  if (value == link.low || value == link.high) {
    return value == link.low ? freedom.low : freedom.high;
  }
  const double moved = resting_value(freedom) + value * link.unit;
  return std::min(std::max(moved, freedom.low), freedom.high);
}

void note_misses(const Rig& rig, const Errors& errors, ReachPose& pose) {
  for (const Term& term : errors.terms()) {
    const double error = length(term.error);
    std::optional<ReachMiss>& miss = pose.misses[term.goal->source];
    if (term.demand == Demand::kPosition && !(error <= kMet + rig.rounding)) {
      miss = ReachMiss{.distance = error * rig.size};
    } else if (term.demand == Demand::kOrientation && !(error <= kMet)) {
      miss = ReachMiss{.distance = miss.value_or(ReachMiss{}).distance,
                       .degrees = degrees(2 * std::atan2(error / 2, term.half_cosine))};
    }
  }
}

}  // namespace
}  // namespace nr::ik

namespace nr {

ReachPose solve_reach(std::span<const Freedom> freedoms, std::span<const ReachGoal> goals) {
  ReachPose pose;
  pose.values.resize(freedoms.size());
  std::transform(freedoms.begin(), freedoms.end(), pose.values.begin(), ik::resting_value);
  pose.misses.resize(goals.size());
  for (const ik::Rig& rig : ik::rigs_of(freedoms, goals)) {
    ik::Errors errors(rig);
    const std::optional<ik::Values> by_wrists = ik::pose_by_wrists(rig, errors);
    const ik::Values values = by_wrists ? *by_wrists : ik::best_pose(rig, errors);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const ik::Link& link = rig.links[i];
      if (link.source != ik::kNoSource) {
        pose.values[link.source] = ik::value_of(freedoms[link.source], link, values[i]);
      }
    }
    ik::note_misses(rig, errors, pose);
  }
  return pose;
}

}  // namespace nr
