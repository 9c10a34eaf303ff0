// Skeletons and their recorded motion, in the units of the files that they came from.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "math/affine.h"

namespace nr {

/// A node of the skeleton, with its origin at its near end.
struct Bone {
  std::string name;
  int parent = -1;      ///< Earlier in the list; -1 for a root.
  bool is_end = false;  ///< The `<bone>_End` of a bone that has no child.
};

/// A bone's frame in its parent's: it is turned, and then moved.
struct BonePlace {
  Vector translation;
  Quaternion rotation;
};

/// One place for each bone. A bone is drawn from its origin to each of its children's.
using Pose = std::vector<BonePlace>;

struct Skeleton {
  std::vector<Bone> bones;
  Pose rest;
};

struct Clip {
  double fps = 120;
  std::vector<Pose> frames;  ///< At least one.
};

/// One `Clip` block. Times are in seconds.
struct Playing {
  std::shared_ptr<const Clip> clip;
  double fps = 120;
  // Counted from 0, both within the clip, and both played.
  std::size_t first_frame = 0;
  std::size_t last_frame = 0;
  std::optional<double> loop;  ///< How long its end fades into its start.
  double at = 0;               ///< When it starts.
  double blend = 0;            ///< How long it takes to take over, and to hand back.
};

/// The first clip is the base, and each later one is laid over those before it. With none, it is
/// the rest pose. A loop or an overlay carries the root on, in position and in heading about y.
Pose pose_at(const Skeleton& skeleton, std::span<const Playing> clips, double time);

}  // namespace nr
