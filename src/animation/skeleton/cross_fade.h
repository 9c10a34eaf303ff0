// One motion giving way to another.
//
// Over the ground a fade blends how fast the two travel and turn, and not where they are: a blend
// of positions would pull the figure back to where the slower one stands. The rest of the pose
// fades at an even rate, since any easing would make a limb faster in the middle.
#pragma once

#include <functional>
#include <vector>

#include "animation/skeleton/performer.h"

namespace nr {

class CrossFade {
 public:
  /// A motion is a function of the seconds since the fade began.
  using Motion = std::function<Stance(double)>;

  /// Samples both motions, and keeps neither. `seconds` may be 0, for a cut.
  CrossFade(const Motion& from, const Motion& to, double seconds);

  /// Blends `from` and `to`, the two motions at `elapsed`, which is less than the fade's length.
  Stance blend(Stance from, Stance to, double elapsed) const;
  /// Returns where the second motion goes on from, in the frame of the first.
  const Carry& carry_after() const { return knots_.back().carries.to; }

 private:
  /// These carries keep each motion on the path that both share.
  struct Carries {
    Carry from;
    Carry to;
  };

  struct Knot {
    BonePlace from_hips;
    BonePlace to_hips;
    Carries carries;
    /// Each bone has a gap, the rotation vector from the one motion to the other.
    std::vector<Vector> gaps;
  };

  /// Returns the carries for the hips as they are at some time between knot `index` and the next.
  Carries carries_past(std::size_t index, const BonePlace& from_hips,
                       const BonePlace& to_hips) const;
  void unwind_gaps();

  double seconds_;
  std::size_t steps_;
  std::vector<Knot> knots_;  ///< The knots are evenly spaced, with one at each end.
};

}  // namespace nr
