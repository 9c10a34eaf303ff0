#include "animation/ik/swivel.h"

#include "animation/ik/ball.h"
#include "animation/ik/chain.h"
#include "math/quaternion.h"

namespace nr::ik {
namespace {

/// From one pivot to the next, with the steps from `first` up to `end` at its near end.
struct LimbBone {
  std::size_t first;
  std::size_t end;

  Vector in(const Goal& goal, const Posture& posture) const {
    return corner_of(goal, end, posture) - corner_of(goal, first, posture);
  }
};

std::vector<LimbBone> bones_from(std::size_t root, const Goal& goal, const Posture& posture) {
  std::vector<LimbBone> bones;
  LimbBone bone{0, 1};
  for (; bone.end <= goal.path.size(); ++bone.end) {
    if (length(bone.in(goal, posture)) > kNoLength) {
      if (bone.end > root) {
        bones.push_back(bone);
      }
      bone.first = bone.end;
    }
  }
  return bones;
}

/// Whether two of its turns can swing it, and not only twist it.
bool can_point_anywhere(const LimbBone& bone, const Goal& goal, const Posture& posture) {
  int swings = 0;
  for (std::size_t step = bone.first; step < bone.end; ++step) {
    swings += length(posture[goal.path[step]].spin * bone.in(goal, posture)) > kNoLength ? 1 : 0;
  }
  return swings >= 2;
}

/// One turn at a time. The first sweep is exact for the usual axes at right angles.
void point_bone(const Rig& rig, const Goal& goal, const LimbBone& bone, Vector wanted,
                Values& values) {
  constexpr int kSweeps = 2;
  Posture posture;
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t step = bone.first; step < bone.end; ++step) {
      place_links(rig, values, posture);
      const std::size_t index = goal.path[step];
      const Link& link = rig.links[index];
      const std::optional<double> angle =
          angle_about(link.axis, in_frame_of(posture[index], bone.in(goal, posture)),
                      in_frame_of(posture[index], wanted));
      if (angle && !link.slides) {
        values[index] = std::clamp(values[index] + *angle, link.low, link.high);
      }
    }
  }
}

}  // namespace

void swivel_limb(const Rig& rig, const Goal& goal, std::size_t root, const Quaternion& turn,
                 Values& values) {
  Posture before;
  place_links(rig, values, before);
  find_velocities(rig, before);
  if (ends_ball_joint(rig, goal, root, before)) {
    turn_ball_joint(rig, goal, root, before, turn, values);
    return;
  }
  const std::vector<LimbBone> bones = bones_from(root, goal, before);
  const auto is_free = [&](const LimbBone& bone) { return can_point_anywhere(bone, goal, before); };
  if (std::all_of(bones.begin(), bones.end(), is_free)) {
    for (const LimbBone& bone : bones) {
      point_bone(rig, goal, bone, turn * bone.in(goal, before), values);
    }
  }
}

}  // namespace nr::ik
