// Motion capture files: Acclaim's ASF and AMC, and Biovision's BVH. All three are told apart by
// their content. A broken one fails, with its line and the bone.
#pragma once

#include <filesystem>
#include <memory>

#include "animation/skeleton/skeleton.h"
#include "formats/files.h"

namespace nr {

/// What an ASF file says of how to read its AMC files.
struct AcclaimRig;

struct SkeletonFile {
  std::filesystem::path path;
  Skeleton skeleton;
  std::shared_ptr<const Clip> own_clip;   ///< A BVH file's, if it has frames.
  std::shared_ptr<const AcclaimRig> rig;  ///< An ASF file's.
};

SkeletonFile read_skeleton(const std::filesystem::path& path, Files& files, Diagnostics& warnings);

/// An AMC file for an ASF skeleton, or a BVH file with the same bones as a BVH skeleton.
Clip read_clip(const std::filesystem::path& path, const SkeletonFile& skeleton, Files& files,
               Diagnostics& warnings);

}  // namespace nr
