#include "animation/skeleton/ground.h"

#include <algorithm>
#include <cmath>

#include "animation/skeleton/carry.h"
#include "math/quaternion.h"

namespace nr {
namespace {

/// Of the bones' origins along one axis of the skeleton's frame.
struct PoseExtent {
  double low = kInfinity;
  double high = -kInfinity;

  double size() const { return high - low; }
};

PoseExtent extent_along(Vector axis, const Skeleton& skeleton, Pose pose) {
  PoseExtent extent;
  for (std::size_t index = 0; index < pose.size(); ++index) {
    BonePlace& place = pose[index];
    if (const int parent = skeleton.bones[index].parent; parent >= 0) {
      place = placed_in(pose[static_cast<std::size_t>(parent)], place);
    }
    extent.low = std::min(extent.low, dot(place.translation, axis));
    extent.high = std::max(extent.high, dot(place.translation, axis));
  }
  return extent;
}

/// An animal with y up is long in z too, but does not keep one end at z = 0.
bool stands_along_z(const Skeleton& skeleton, const Clip& clip) {
  constexpr std::size_t kSamples = 7;
  constexpr double kFloorShareOfHeight = 0.1;
  const double height = extent_along({0, 0, 1}, skeleton, skeleton.rest).size();
  if (height <= 2 * extent_along({0, 1, 0}, skeleton, skeleton.rest).size()) {
    return false;
  }
  std::size_t on_floor = 0;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    const Pose& frame = clip.frames[sample * clip.frames.size() / kSamples];
    const double lowest = extent_along({0, 0, 1}, skeleton, frame).low;
    on_floor += std::abs(lowest) < kFloorShareOfHeight * height ? 1 : 0;
  }
  return 2 * on_floor > kSamples;
}

}  // namespace

Quaternion ground_from_skeleton(const Skeleton& skeleton, const Clip& clip) {
  return stands_along_z(skeleton, clip) ? turn_about({1, 0, 0}, -90) : Quaternion{};
}

}  // namespace nr
