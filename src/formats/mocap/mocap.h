// Reads motion capture files: Acclaim's ASF and AMC, and Biovision's BVH. All three are told apart
// by their content, and split by words.h. A broken one fails, naming the line and the bone.
#pragma once

#include <filesystem>
#include <memory>

#include "animation/skeleton/skeleton.h"
#include "formats/files.h"

namespace nr {

/// Holds what an ASF file says of how to read its AMC files.
struct AcclaimRig;

struct SkeletonFile {
  std::filesystem::path path;
  Skeleton skeleton;
  std::shared_ptr<const Clip> own_clip;   ///< Only a BVH file with frames has one.
  std::shared_ptr<const AcclaimRig> rig;  ///< Only an ASF file has one.
};

SkeletonFile read_skeleton(const std::filesystem::path& path, Files& files, Diagnostics& warnings);

/// Reads an AMC file for an ASF skeleton, or a BVH file with the same bones as a BVH skeleton.
Clip read_clip(const std::filesystem::path& path, const SkeletonFile& skeleton, Files& files,
               Diagnostics& warnings);

}  // namespace nr
