#include "animation/skeleton/cross_fade.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/angle.h"
#include "math/quaternion.h"

namespace nr {
namespace {

/// A fade has enough steps that nothing makes half a turn between two knots. Their number is even,
/// so that one knot is in the middle.
std::size_t steps_in_fade(double seconds) {
  constexpr double kPairsPerSecond = 15;
  constexpr double kFewestPairs = 4;
  constexpr double kMostPairs = 256;
  const double pairs = std::clamp(std::ceil(seconds * kPairsPerSecond), kFewestPairs, kMostPairs);
  return 2 * static_cast<std::size_t>(pairs);
}

Vector gap_between(const BonePlace& from, const BonePlace& to) {
  return rotation_vector(inverse(from.rotation) * to.rotation);
}

/// Returns the same rotation as `gap`, with whole turns added to bring it nearest to `guide`.
Vector unwound_near(Vector gap, Vector guide) {
  constexpr double kNoAxis = 1e-9;
  const Vector along = length(gap) > kNoAxis ? gap : guide;
  if (length(along) <= kNoAxis) {
    return gap;
  }
  const Vector axis = unit(along);
  const double turns = std::round(dot(guide - gap, axis) / (2 * kPi));
  return gap + (2 * kPi * turns) * axis;
}

}  // namespace

CrossFade::CrossFade(const Motion& from, const Motion& to, double seconds)
    : seconds_(seconds), steps_(steps_in_fade(seconds)) {
  for (std::size_t index = 0; index <= steps_; ++index) {
    const double elapsed = seconds * (static_cast<double>(index) / static_cast<double>(steps_));
    Stance leaving = from(elapsed);
    Stance coming = to(elapsed);
    Knot knot{leaving.front(), coming.front(), {}, {}};
    if (index == 0) {
      const double turn = heading_change(knot.to_hips.rotation, knot.from_hips.rotation);
      knot.carries.to = carry_onto(knot.to_hips.translation, knot.from_hips.translation, turn);
    } else {
      knot.carries = carries_past(index - 1, knot.from_hips, knot.to_hips);
    }
    leaving = carried(knot.carries.from, std::move(leaving));
    coming = carried(knot.carries.to, std::move(coming));
    knot.gaps.resize(leaving.size());
    std::ranges::transform(leaving, coming, knot.gaps.begin(), gap_between);
    knots_.push_back(std::move(knot));
  }
  unwind_gaps();
}

CrossFade::Carries CrossFade::carries_past(std::size_t index, const BonePlace& from_hips,
                                           const BonePlace& to_hips) const {
  const Knot& knot = knots_[index];
  const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(steps_);
  const Vector shared = (1 - share) * (knot.carries.from * from_hips).translation +
                        share * (knot.carries.to * to_hips).translation;
  const double turned_apart = heading_change(knot.to_hips.rotation, to_hips.rotation) -
                              heading_change(knot.from_hips.rotation, from_hips.rotation);
  const double from_turn = knot.carries.from.turn + share * turned_apart;
  const double to_turn = knot.carries.to.turn - (1 - share) * turned_apart;
  return {carry_onto(from_hips.translation, shared, from_turn),
          carry_onto(to_hips.translation, shared, to_turn)};
}

// The short way round would flip wherever a gap passes 180 degrees. So it is taken only in the
// middle of the fade, and followed from there to both ends.
void CrossFade::unwind_gaps() {
  const auto follow = [](Knot& knot, const Knot& neighbour) {
    std::ranges::transform(knot.gaps, neighbour.gaps, knot.gaps.begin(), unwound_near);
  };
  const std::size_t middle = steps_ / 2;
  for (std::size_t away = 1; away <= middle; ++away) {
    follow(knots_[middle + away], knots_[middle + away - 1]);
    follow(knots_[middle - away], knots_[middle - away + 1]);
  }
}

Stance CrossFade::blend(Stance from, Stance to, double elapsed) const {
  const double share = std::clamp(elapsed / seconds_, 0.0, 1.0);
  const std::size_t index =
      std::min(static_cast<std::size_t>(share * static_cast<double>(steps_)), steps_ - 1);
  const Carries carries = carries_past(index, from.front(), to.front());
  Stance stance = carried(carries.from, std::move(from));
  to = carried(carries.to, std::move(to));
  for (std::size_t bone = 0; bone < stance.size(); ++bone) {
    BonePlace& place = stance[bone];
    const Vector gap = unwound_near(gap_between(place, to[bone]), knots_[index].gaps[bone]);
    place.rotation = place.rotation * from_rotation_vector(share * gap);
    place.translation = place.translation + share * (to[bone].translation - place.translation);
  }
  return stance;
}

}  // namespace nr
