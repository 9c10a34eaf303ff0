#include "animation/skeleton/performer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/quaternion.h"

namespace nr {
namespace {

BonePlace seen_from(const BonePlace& outer, const BonePlace& place) {
  const Quaternion back = inverse(outer.rotation);
  return {back * (place.translation - outer.translation), back * place.rotation};
}

BonePlace end_of_chain(BonePlace place, const Stance& stance,
                       const std::vector<std::size_t>& chain) {
  for (const std::size_t link : chain) {
    place = placed_in(place, stance[link]);
  }
  return place;
}

/// Returns how many bones each bone carries, counting itself.
std::vector<std::size_t> subtree_sizes(const Skeleton& skeleton) {
  std::vector<std::size_t> sizes(skeleton.bones.size(), 1);
  for (std::size_t index = sizes.size(); index-- > 0;) {
    const int parent = skeleton.bones[index].parent;
    if (parent >= 0) {
      sizes[static_cast<std::size_t>(parent)] += sizes[index];
    }
  }
  return sizes;
}

/// Returns each root's bones, in the skeleton's order.
std::vector<std::vector<std::size_t>> bones_by_root(const Skeleton& skeleton) {
  std::vector<std::vector<std::size_t>> trees;
  std::vector<std::size_t> tree_of;
  for (const Bone& bone : skeleton.bones) {
    const std::size_t index = tree_of.size();
    if (bone.parent < 0) {
      tree_of.push_back(trees.size());
      trees.emplace_back();
    } else {
      tree_of.push_back(tree_of[static_cast<std::size_t>(bone.parent)]);
    }
    trees[tree_of.back()].push_back(index);
  }
  return trees;
}

bool travels_in(const Clip& clip, std::size_t bone, double tolerance) {
  const Vector start = clip.frames.front()[bone].translation;
  return std::ranges::any_of(clip.frames, [&](const Pose& frame) {
    return length(frame[bone].translation - start) > tolerance;
  });
}

std::size_t find_hips(const Skeleton& skeleton, const std::vector<std::size_t>& tree,
                      const std::vector<std::size_t>& sizes, std::span<const Playing> clips) {
  // Files with a position on every joint are noisy in its last digits.
  constexpr double kNoiseOfLongestBone = 1e-3;
  double tolerance = 0;
  for (const std::size_t bone : std::span(tree).subspan(1)) {
    tolerance = std::max(tolerance, kNoiseOfLongestBone * length(skeleton.rest[bone].translation));
  }
  for (const std::size_t bone : tree) {
    const auto travels = [&](const Playing& playing) {
      return travels_in(*playing.clip, bone, tolerance);
    };
    if (2 * sizes[bone] > tree.size() && std::ranges::any_of(clips, travels)) {
      return bone;
    }
  }
  return tree.front();
}

/// The bones' origins span this range along one axis of the skeleton's frame.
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

/// Returns whether the figure stands along z on the plane z = 0. No motion capture format says
/// which way is up, and some tools save with z up. An animal with y up is long in z too, but does
/// not keep one end at z = 0.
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

Stance carried(const Carry& carry, Stance stance) {
  stance.front() = carry * stance.front();
  return stance;
}

Performer::Performer(const Skeleton& skeleton, std::vector<std::size_t> bones, std::size_t hips,
                     const Quaternion& ground_from_skeleton)
    : bones_(std::move(bones)), ground_from_skeleton_{{}, ground_from_skeleton} {
  const auto found = std::ranges::find(bones_, hips);
  std::rotate(bones_.begin(), found, found + 1);
  int wanted = skeleton.bones[hips].parent;
  for (std::size_t index = bones_.size(); index-- > 0;) {
    if (static_cast<int>(bones_[index]) == wanted) {
      above_hips_.push_back(index);
      wanted = skeleton.bones[bones_[index]].parent;
    }
  }
  std::ranges::reverse(above_hips_);
}

Stance Performer::between(const Pose& from, const Pose& to, double share) const {
  Stance stance;
  stance.reserve(bones_.size());
  for (const std::size_t bone : bones_) {
    const Vector shift = to[bone].translation - from[bone].translation;
    stance.push_back({from[bone].translation + share * shift,
                      slerp(from[bone].rotation, to[bone].rotation, share)});
  }
  const BonePlace parent = end_of_chain(ground_from_skeleton_, stance, above_hips_);
  stance.front() = placed_in(parent, stance.front());
  return stance;
}

void Performer::write(const Stance& stance, Pose& pose) const {
  for (std::size_t index = 0; index < bones_.size(); ++index) {
    pose[bones_[index]] = stance[index];
  }
  const BonePlace parent = end_of_chain(ground_from_skeleton_, stance, above_hips_);
  pose[bones_.front()] = seen_from(parent, stance.front());
}

std::vector<Performer> performers_of(const Skeleton& skeleton, std::span<const Playing> clips) {
  const std::vector<std::size_t> sizes = subtree_sizes(skeleton);
  const Quaternion upright =
      stands_along_z(skeleton, *clips.front().clip) ? turn_about({1, 0, 0}, -90) : Quaternion{};
  std::vector<Performer> performers;
  for (const std::vector<std::size_t>& tree : bones_by_root(skeleton)) {
    performers.emplace_back(skeleton, tree, find_hips(skeleton, tree, sizes, clips), upright);
  }
  return performers;
}

}  // namespace nr
