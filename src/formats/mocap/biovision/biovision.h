// Reads Biovision's BVH format, which holds a skeleton and then its motion.
#pragma once

#include <vector>

#include "formats/mocap/channel.h"
#include "formats/mocap/mocap.h"
#include "formats/mocap/words.h"

namespace nr {

/// Says what one of the numbers in each frame moves.
struct BiovisionColumn {
  std::size_t bone;
  MocapChannel channel;
};

struct BiovisionHierarchy {
  Skeleton skeleton;
  std::vector<Span> written;  ///< Holds the place where each bone is declared.
  std::vector<BiovisionColumn> columns;
};

/// Reads from the start of the file through the word MOTION.
BiovisionHierarchy read_biovision_hierarchy(MocapWords& words);
/// Reads the rest of the file, onto the bones that `columns` name. It may give no frames.
Clip read_biovision_motion(MocapWords& words, const Skeleton& skeleton,
                           const std::vector<BiovisionColumn>& columns, Diagnostics& warnings);

SkeletonFile read_biovision(const SourceFile& file, Diagnostics& warnings);
/// Bones are matched by name, and keep the skeleton's offsets.
Clip read_biovision_clip(const SourceFile& file, const SkeletonFile& skeleton,
                         Diagnostics& warnings);

}  // namespace nr
