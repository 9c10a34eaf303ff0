#include "animation/ik/search.h"

#include "animation/ik/guide.h"
#include "animation/ik/start.h"

namespace nr::ik {
namespace {

// For an approach.
constexpr Weights kPositions{.position = 1};
constexpr Weights kTargets{.position = 1, .orientation = 0.1};
constexpr Weights kTargetsAndSwivels{.position = 1, .orientation = 0.1, .swivel = 0.1};

// For settling, where the prior weighs 1. Weights this far apart stand in for strict
// priorities (Van Loan 1985); what a weaker demand still takes from a stronger is given back last.
constexpr Weights kRanked{.position = 1e10, .orientation = 1e7, .swivel = 1e4, .bend = 1e4};
constexpr Weights kRankedTargets{.position = kRanked.position, .orientation = kRanked.orientation};
constexpr Weights kRankedPositions{.position = kRanked.position};

/// The starts that are compared, once the first has failed, so that luck does not choose.
constexpr int kComparedStarts = 12;
/// Those tried for a target that may be in reach. Limits can leave an orientation very few poses.
constexpr int kMostStarts = 32;
constexpr int kMostOrientedStarts = 120;
/// Longer chains get fewer starts: each costs more, and they are seldom stuck.
constexpr int kLinksForAllStarts = 16;

constexpr int kMostAims = 10;

struct Candidate {
  Values values;
  /// The errors of the positions, the orientations and the poles, then the distance from the
  /// prior.
  std::array<double, 4> faults{};
  bool obeys_poles = false;
};

/// Strongest first. What is only rounding does not count, so the earlier of two alike stays.
bool is_better(const Candidate& a, const Candidate& b) {
  constexpr std::array<double, 4> kAlike{kMet, 1e-4, 1e-3, 1e-4};
  for (std::size_t rank = 0; rank < kAlike.size(); ++rank) {
    if (std::abs(a.faults[rank] - b.faults[rank]) > kAlike[rank]) {
      return a.faults[rank] < b.faults[rank];
    }
  }
  return false;
}

double distance_between(const Values& a, const Values& b) {
  double squares = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    squares += (a[i] - b[i]) * (a[i] - b[i]);
  }
  return std::sqrt(squares);
}

class Search {
 public:
  Search(const Rig& rig, Errors& errors)
      : rig_(rig), errors_(errors), descent_(rig, errors), written_(rig.links.size()) {}

  Values run() {
    if (is_met_as_written()) {
      return written_;
    }
    const Guided guided = guided_pose(rig_, errors_, descent_);
    try_to_meet(guided);
    if (!best_) {
      come_near(guided);
    }
    return best_ ? best_->values : written_;
  }

 private:
  bool is_met_as_written() {
    errors_.measure(written_);
    return !errors_.has(Demand::kPole) && errors_.cost(kTargets) < 1e-24;
  }

  int afforded(int starts) const {
    const double share = kLinksForAllStarts / static_cast<double>(rig_.links.size());
    return std::clamp(static_cast<int>(starts * share * share), 2, starts);
  }

  Values start_at(int start, const Guided& guided) const {
    return start == 0 ? guided.values : seeded_pose(rig_, start);
  }

  /// Keeps the best of the poses that meet every target, if it finds any.
  void try_to_meet(const Guided& guided) {
    const int most = errors_.has(Demand::kOrientation) ? kMostOrientedStarts : kMostStarts;
    const int starts = afforded(rig_.is_beyond_reach ? 2 : most);
    for (int start = 0; start < starts; ++start) {
      Values values = start_at(start, guided);
      if (descent_.approach(values, kTargets)) {
        consider(std::move(values), start == 0 ? guided.prior : written_);
      }
      if (best_ && ((start == 0 && best_->obeys_poles) || start >= afforded(kComparedStarts))) {
        return;
      }
    }
  }

  void come_near(const Guided& guided) {
    for (int start = 0; start < afforded(kComparedStarts / 2 + 1); ++start) {
      Values values = start_at(start, guided);
      descent_.approach(values, kPositions);
      consider(std::move(values), start == 0 ? guided.prior : written_);
    }
  }

  void consider(Values values, const Values& prior) {
    settle(values, prior);
    sharpen(values);
    Candidate candidate = judge(std::move(values), prior);
    if (!best_ || is_better(candidate, *best_)) {
      best_ = std::move(candidate);
    }
  }

  /// Settling can move a limb's chord, as when a torso leans, so it repeats until that is still.
  void settle(Values& values, const Values& prior) {
    errors_.aim_limbs();
    for (int aims = 0; aims < kMostAims; ++aims) {
      descent_.settle(values, kRanked, prior);
      if (errors_.aim_limbs() < 1e-5) {
        return;
      }
    }
  }

  /// Meets exactly what can be met, by the least change.
  void sharpen(Values& values) {
    errors_.measure(values);
    const bool is_swivel_near = errors_.has(Demand::kPole) && errors_.cost({.swivel = 1}) < 1e-4;
    if ((is_swivel_near && try_approach(values, kTargetsAndSwivels)) ||
        try_approach(values, kTargets)) {
      return;
    }
    if (errors_.has(Demand::kOrientation)) {
      descent_.settle(values, kRankedTargets, Values(values));
    }
    descent_.settle(values, kRankedPositions, Values(values));
  }

  /// Changes `values` only if they were near, and it succeeds.
  bool try_approach(Values& values, const Weights& weights) {
    errors_.measure(values);
    if (errors_.cost(weights) > 1e-4) {
      return false;
    }
    Values moved = values;
    const bool has_arrived = descent_.approach(moved, weights);
    if (has_arrived) {
      values = std::move(moved);
    }
    return has_arrived;
  }

  bool is_at_a_limit(const Values& values) const {
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Link& link = rig_.links[i];
      if (link.low < link.high && std::min(values[i] - link.low, link.high - values[i]) < 1e-3) {
        return true;
      }
    }
    return false;
  }

  Candidate judge(Values values, const Values& prior) const {
    const auto error = [&](const Weights& weights) { return std::sqrt(2 * errors_.cost(weights)); };
    const double strayed = distance_between(values, prior);
    // With no limit in the way, a swivel that remains is one that the chain cannot make.
    const bool is_blocked = error({.swivel = 1}) > kMet && is_at_a_limit(values);
    return {.values = std::move(values),
            .faults = {error({.position = 1}), error({.orientation = 1}),
                       error({.swivel = 1, .bend = 1}), strayed},
            .obeys_poles = !is_blocked && !errors_.any_limb_bends_away()};
  }

  const Rig& rig_;
  Errors& errors_;
  Descent descent_;
  Values written_;  ///< All zero.
  std::optional<Candidate> best_;
};

}  // namespace

Values best_pose(const Rig& rig, Errors& errors) {
  Values values = Search(rig, errors).run();
  errors.measure(values);
  return values;
}

}  // namespace nr::ik
