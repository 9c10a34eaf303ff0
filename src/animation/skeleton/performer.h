// The bones under one root, which loops and overlays carry on as a whole.
#pragma once

#include <span>
#include <vector>

#include "animation/skeleton/carry.h"
#include "animation/skeleton/skeleton.h"

namespace nr {

/// A stance has a place for each of a performer's bones. The first is that of its hips, in the
/// ground's frame, where y is up; each of the others is in its parent's.
using Stance = std::vector<BonePlace>;

Stance carried(const Carry& carry, Stance stance);

class Performer {
 public:
  /// `bones` are indices into the skeleton, and `hips` is one of them.
  Performer(const Skeleton& skeleton, std::vector<std::size_t> bones, std::size_t hips,
            const Quaternion& ground_from_skeleton);

  /// Returns the stance `share` of the way from one frame of the whole skeleton to the next.
  Stance between(const Pose& from, const Pose& to, double share) const;
  /// Sets this performer's bones in a pose of the whole skeleton.
  void write(const Stance& stance, Pose& pose) const;

 private:
  std::vector<std::size_t> bones_;       ///< The bones are in the order of a stance.
  std::vector<std::size_t> above_hips_;  ///< These index a stance, from the root down.
  BonePlace ground_from_skeleton_;
};

/// Returns one performer for each root. Its hips are the bone that travels: the root, unless that
/// stays in place in all the clips while a bone that carries most of the others does not. `clips`
/// is not empty.
std::vector<Performer> performers_of(const Skeleton& skeleton, std::span<const Playing> clips);

}  // namespace nr
