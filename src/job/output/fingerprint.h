// All that decides a render's bytes, as facts for a part file or a digest for a ledger.
#pragma once

#include <span>

#include "formats/files.h"
#include "job/job.h"
#include "job/output/part_file.h"

namespace nr {

// Parts that differ in these two may still be merged.
inline const std::string kSimdFact = "the SIMD target";
inline const std::string kReleaseFact = "the release";
inline const std::string kFpsFact = "--fps";
inline const std::string kHdrFact = "the ending .hdr.part";

/// Returns the facts of the command line. `frames` are the whole job's, and not one shard's.
Facts facts_of(const Job& job, std::span<const Frame> frames, double fps);

/// Adds the facts of the scene's text and files that are new, as a later frame may read more files.
void add_scene_facts(const Scene& scene, const Files& files, Facts& facts);

/// Digests all that decides the bytes of the job's frames, but for which frames they are. `inputs`
/// are all the files that the scene names.
std::string job_digest(const Job& job, double fps, const Scene& scene,
                       const std::vector<std::filesystem::path>& inputs);

/// Whether the file is a whole part of this very job. `facts` are of the shard's first frame.
bool is_current_part(const std::filesystem::path& path, Shard shard, const Scene& scene,
                     const Facts& facts);

}  // namespace nr
