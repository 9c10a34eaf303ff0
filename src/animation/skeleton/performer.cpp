#include "animation/skeleton/performer.h"

#include <algorithm>
#include <utility>

#include "animation/skeleton/ground.h"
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

/// For each bone, how many it bears, counting itself.
std::vector<std::size_t> bones_borne(const Skeleton& skeleton) {
  std::vector<std::size_t> borne(skeleton.bones.size(), 1);
  for (std::size_t index = borne.size(); index-- > 0;) {
    const int parent = skeleton.bones[index].parent;
    if (parent >= 0) {
      borne[static_cast<std::size_t>(parent)] += borne[index];
    }
  }
  return borne;
}

/// For each root, its bones in the skeleton's order.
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
  return std::any_of(clip.frames.begin(), clip.frames.end(), [&](const Pose& frame) {
    return length(frame[bone].translation - start) > tolerance;
  });
}

std::size_t find_hips(const Skeleton& skeleton, const std::vector<std::size_t>& tree,
                      const std::vector<std::size_t>& borne, std::span<const Playing> clips) {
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
    if (2 * borne[bone] > tree.size() && std::any_of(clips.begin(), clips.end(), travels)) {
      return bone;
    }
  }
  return tree.front();
}

}  // namespace

Stance carried(const Carry& carry, Stance stance) {
  stance.front() = carry * stance.front();
  return stance;
}

Performer::Performer(const Skeleton& skeleton, std::vector<std::size_t> bones, std::size_t hips,
                     const Quaternion& ground_from_skeleton)
    : bones_(std::move(bones)), ground_from_skeleton_{{}, ground_from_skeleton} {
  const auto found = std::find(bones_.begin(), bones_.end(), hips);
  std::rotate(bones_.begin(), found, found + 1);
  int wanted = skeleton.bones[hips].parent;
  for (std::size_t index = bones_.size(); index-- > 0;) {
    if (static_cast<int>(bones_[index]) == wanted) {
      above_hips_.push_back(index);
      wanted = skeleton.bones[bones_[index]].parent;
    }
  }
  std::reverse(above_hips_.begin(), above_hips_.end());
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
  const std::vector<std::size_t> borne = bones_borne(skeleton);
  const Quaternion upright = ground_from_skeleton(skeleton, *clips.front().clip);
  std::vector<Performer> performers;
  for (const std::vector<std::size_t>& tree : bones_by_root(skeleton)) {
    performers.emplace_back(skeleton, tree, find_hips(skeleton, tree, borne, clips), upright);
  }
  return performers;
}

}  // namespace nr
