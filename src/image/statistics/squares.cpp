#include "image/statistics/squares.h"

#include <bit>

namespace nr {
namespace {

/// Right renderers differ by this share of the light, through their floats, epsilons and facets.
constexpr double kLeastBias = 0.002;
/// Student's t grows without bound as one pixel comes to hold the noise. But that pixel then
/// overstates the noise, and does not understate it.
constexpr double kMostStudentFactor = 2;
/// A square is suspect if its excess is this share of what chance allows.
constexpr double kSuspectShare = 0.3;
constexpr double kMuchSurer = 1.3;
/// The sensitivity to a local change is given for squares of this side.
constexpr int kTypicalSide = 32;
/// Fireflies that a square happens to lack are looked for this many cells beyond it.
constexpr int kFireflyReach = 2;

/// Returns the z that a normal variable exceeds with this probability.
double normal_quantile(double probability) {
  double z = 0;
  for (int halvings = 0; halvings < 40; ++halvings) {
    const double higher = z + std::ldexp(8.0, -halvings);
    z = std::erfc(higher / std::sqrt(2.0)) / 2 > probability ? higher : z;
  }
  return z;
}

/// Returns Student's t of the same tail, erring upward (Wallace 1959).
double student_quantile(double z, double freedom) {
  return std::sqrt(freedom * std::expm1(z * z / (freedom - 0.5)));
}

Excess sum_of(const Raster<Excess>& cells, int left, int top, int side) {
  Excess sum;
  for (int y = std::max(top, 0); y < std::min(top + side, cells.height); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + side, cells.width); ++x) {
      sum += cells.at(x, y);
    }
  }
  return sum;
}

Raster<Excess> merged_in_fours(const Raster<Excess>& cells) {
  Raster<Excess> merged((cells.width + 1) / 2, (cells.height + 1) / 2);
  for (int y = 0; y < merged.height; ++y) {
    for (int x = 0; x < merged.width; ++x) {
      merged.at(x, y) = sum_of(cells, 2 * x, 2 * y, 2);
    }
  }
  return merged;
}

/// Returns the excess that chance may give a square. Light that comes in rare fireflies may be
/// missing from it altogether, so it is as noisy as those around it make it likely to be.
double chance_excess(const Excess& own, const Excess& around, double z) {
  const double unseen = around.fireflies * own.pixels / around.pixels;
  double least = kInfinity;
  for (std::size_t i = 0; i < own.variances.size(); ++i) {
    // The degrees of freedom are few where a few pixels hold the noise (Satterthwaite 1946).
    const double variance = own.variances[i];
    const double freedom =
        variance > 0 ? variance * variance / own.squared_variances[i] : kInfinity;
    const double t = variance > 0 ? student_quantile(z, std::max(freedom, 1.0)) : 0;
    const double bounded = std::min(t, kMostStudentFactor * z);
    least = std::min(least, std::sqrt(std::max(bounded * bounded * variance, z * z * unseen)));
  }
  return least + own.rounding + kLeastBias * own.light;
}

/// What the squares of one size show.
struct SquareTests {
  std::vector<Square> sure;
  std::vector<Square> suspects;
  double sureness = 0;
  double typical_bias = kInfinity;  ///< The median square would have shown this.
  double clipped = 0;
};

SquareTests test_size(const Raster<Excess>& cells, int step, double false_alarms) {
  const int across = std::max(cells.width - 1, 1);
  const int down = std::max(cells.height - 1, 1);
  const double z = normal_quantile(false_alarms / across / down);
  SquareTests tests;
  std::vector<double> biases;
  for (int i = 0; i < across * down; ++i) {
    const int x = i % across;
    const int y = i / across;
    const Excess own = sum_of(cells, x, y, 2);
    if (own.clipped > 0) {
      tests.clipped += 1.0 / across / down;
      continue;
    }
    const Excess around =
        sum_of(cells, x - kFireflyReach, y - kFireflyReach, 2 + 2 * kFireflyReach);
    const double chance = chance_excess(own, around, z);
    if (own.excess > chance) {
      tests.sure.push_back({x * step, y * step, 2 * step});
      // A picture with no noise is as sure of every square, and the smallest tell the most.
      tests.sureness = std::max(tests.sureness, std::min(own.excess / chance, 1e6));
    }
    if (own.excess > kSuspectShare * chance) {
      tests.suspects.push_back({x * step, y * step, 2 * step});
    }
    if (own.light > 0) {
      biases.push_back(chance / own.light);
    }
  }
  if (!biases.empty()) {
    std::ranges::sort(biases);
    tests.typical_bias = biases[biases.size() / 2];
  }
  return tests;
}

/// A few fireflies may carry any light, but not a hundred that the other picture has no sign of.
bool has_too_many_fireflies(const Excess& whole) {
  constexpr double kDeviations = 10;
  return whole.clipped == 0 &&
         whole.excess + whole.cut >
             kDeviations * std::sqrt(whole.variances[0] + whole.squared_cuts) + whole.rounding +
                 kLeastBias * whole.light;
}

}  // namespace

Alarms test_squares(Raster<Excess> cells, double false_alarms) {
  const auto last_cell = static_cast<unsigned>(std::max(cells.width, cells.height) - 1);
  const int sizes = std::max(static_cast<int>(std::bit_width(last_cell)), 1);
  Alarms alarms;
  Sensitivity& sensitivity = alarms.sensitivity = {kInfinity, kInfinity};
  for (int size = 0; size < sizes; ++size, cells = merged_in_fours(cells)) {
    const int step = kCellPixels << size;
    SquareTests tests = test_size(cells, step, false_alarms / sizes);
    // Smaller squares tell the place better.
    if (tests.sureness > kMuchSurer * alarms.sureness) {
      alarms.squares = std::move(tests.sure);
      alarms.sureness = tests.sureness;
    }
    if (size == 0) {
      alarms.suspects = std::move(tests.suspects);
      sensitivity.clipped = tests.clipped;
    }
    sensitivity.overall = std::min(sensitivity.overall, tests.typical_bias);
    if (2 * step <= kTypicalSide) {
      sensitivity.local = tests.typical_bias;
      sensitivity.side = 2 * step;
    }
  }
  alarms.has_too_many_fireflies = has_too_many_fireflies(cells.at(0, 0));
  return alarms;
}

}  // namespace nr
