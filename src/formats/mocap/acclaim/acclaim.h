// Reads Acclaim's pair of formats: ASF for a skeleton, and AMC for its motion.
//
// At rest every bone's axes are its parent's, as in a BVH file, so that shapes attach alike in
// both. A bone's `axis` only says about which lines its values turn it.
#pragma once

#include <span>
#include <vector>

#include "formats/mocap/channel.h"
#include "formats/mocap/mocap.h"

namespace nr {

struct AcclaimBone {
  Vector direction;
  double length = 0;
  Quaternion bone_from_dofs;  ///< This is the bone's `axis`.
  std::vector<MocapChannel> dofs;
};

struct AcclaimRig {
  std::vector<AcclaimBone> bones;  ///< These match the skeleton's bones.
  BonePlace preset;                ///< This is the root's `position` and `orientation`.
  double degrees_per_unit = 1;
};

/// Holds the motion that one line of an AMC frame gives, in the space of the bone's `axis`.
struct AcclaimMove {
  Vector translation;
  Quaternion rotation;
  double stretch = 0;
};

/// `moves` has one entry for each bone.
Pose acclaim_pose(const std::vector<Bone>& bones, const AcclaimRig& rig,
                  std::span<const AcclaimMove> moves);

SkeletonFile read_asf(const SourceFile& file);
/// `skeleton` must come from an ASF file.
Clip read_amc(const SourceFile& file, const SkeletonFile& skeleton);

}  // namespace nr
