#include "animation/keys/timeline.h"

#include <algorithm>
#include <cmath>

namespace nr {
namespace {

double within_loop(const std::vector<double>& times, double time) {
  if (time >= times.front() && time < times.back()) {
    return time;
  }
  const double period = times.back() - times.front();
  const double rest = std::fmod(time - times.front(), period);
  return times.front() + (rest < 0 ? rest + period : rest);
}

/// Returns a weighted harmonic mean of the slopes on both sides, or zero at a peak (Fritsch and
/// Butland 1984). It is at most three times the lesser, which keeps a cubic from overshooting.
double slope_between(double slope_before, double seconds_before, double slope_after,
                     double seconds_after) {
  if (slope_before * slope_after <= 0) {
    return 0;
  }
  const double weight_before = seconds_before + 2 * seconds_after;
  const double weight_after = 2 * seconds_before + seconds_after;
  return (weight_before + weight_after) /
         (weight_before / slope_before + weight_after / slope_after);
}

Vector velocity_at_key(const Timeline& timeline, std::size_t key, const KeyChange& change) {
  const std::vector<double>& times = timeline.times;
  const std::size_t last = times.size() - 1;
  if (!timeline.loops && (key == 0 || key == last)) {
    return {};
  }
  const std::size_t before = (key + last - 1) % last;
  const std::size_t after = key % last;
  const double seconds_before = times[before + 1] - times[before];
  const double seconds_after = times[after + 1] - times[after];
  const Vector arriving = change(before) / seconds_before;
  const Vector leaving = change(after) / seconds_after;
  const auto slope = [&](std::size_t axis) {
    return slope_between(arriving[axis], seconds_before, leaving[axis], seconds_after);
  };
  return {slope(0), slope(1), slope(2)};
}

}  // namespace

Moment moment_at(const Timeline& timeline, double time) {
  const std::vector<double>& times = timeline.times;
  // A frame that falls on a step is not left before it by rounding, even that of a file's floats.
  if (timeline.interpolation == Interpolation::Step) {
    time += 0x1p-23 * std::min(std::abs(time), 1000.0);
  }
  if (timeline.loops && times.size() > 1) {
    time = within_loop(times, time);
  }
  const auto next = std::upper_bound(times.begin(), times.end(), time);
  if (next == times.begin()) {
    return {};
  }
  const auto key = static_cast<std::size_t>(next - times.begin() - 1);
  if (next == times.end() || timeline.interpolation == Interpolation::Step) {
    return {key, 0};
  }
  return {key, (time - times[key]) / (*next - times[key])};
}

Handles smooth_handles(const Timeline& timeline, std::size_t key, const KeyChange& change) {
  const double third = (timeline.times[key + 1] - timeline.times[key]) / 3;
  return {third * velocity_at_key(timeline, key, change),
          third * velocity_at_key(timeline, key + 1, change)};
}

Vector change_at(const Timeline& timeline, const Moment& moment, const KeyChange& change) {
  const double done = moment.share;
  if (done == 0) {
    return {};
  }
  const Vector whole = change(moment.key);
  if (timeline.interpolation == Interpolation::Linear) {
    return done * whole;
  }
  const double left = 1 - done;
  const Handles handles = smooth_handles(timeline, moment.key, change);
  return (3 * left * left * done) * handles.leaving +
         (3 * left * done * done) * (whole - handles.arriving) + (done * done * done) * whole;
}

}  // namespace nr
