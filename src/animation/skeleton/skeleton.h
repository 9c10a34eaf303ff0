// Skeletons and their recorded motion, in the units of the files that they came from.
//
// `pose_at`, in playback.cpp, splits a skeleton into one `performer` for each root, and plays the
// clips on each. `cross_fade` blends a loop's seam or an overlay's ends, and `carry` is the root
// motion that lets the figure go on from where it was. `model` and `model_pose` are apart from all
// that: they hold and pose a glTF hierarchy, with its skins and morph targets.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "math/affine.h"

namespace nr {

/// A bone is a node of the skeleton, with its origin at its near end.
struct Bone {
  std::string name;
  int parent = -1;      ///< A parent comes earlier in the list. A root has -1.
  bool is_end = false;  ///< An end is the `<bone>_End` of a bone that has no child.
};

/// A place is a bone's frame in its parent's. It turns, and then moves.
struct BonePlace {
  Vector translation;
  Quaternion rotation;
};

/// A pose has one place for each bone. A bone is drawn from its origin to each of its children's.
using Pose = std::vector<BonePlace>;

struct Skeleton {
  std::vector<Bone> bones;
  Pose rest;
};

struct Clip {
  double fps = 120;
  std::vector<Pose> frames;  ///< A clip has at least one frame.
};

/// A Playing says how one `Clip` block plays its clip. Times are in seconds.
struct Playing {
  std::shared_ptr<const Clip> clip;
  double fps = 120;
  // These two frames count from 0. Both lie within the clip, and both are played.
  std::size_t first_frame = 0;
  std::size_t last_frame = 0;
  std::optional<double> loop;  ///< The clip's end fades into its start for this long.
  double at = 0;               ///< The clip starts at this time.
  double blend = 0;            ///< The clip takes this long to take over, and to hand back.
};

/// The first clip is the base, and each later one is laid over those before it. With none, the
/// result is the rest pose. A loop or an overlay carries the root on, in position and in heading
/// about y.
Pose pose_at(const Skeleton& skeleton, std::span<const Playing> clips, double time);

}  // namespace nr
