// All that decides a render's bytes, as facts for a part file.
#pragma once

#include <span>

#include "job/job.h"
#include "job/part_file.h"

namespace nr {

// Parts that differ in these two may still be merged.
inline const std::string kSimdFact = "the SIMD target";
inline const std::string kReleaseFact = "the release";
inline const std::string kFpsFact = "--fps";

/// `frames` are the whole job's.
Facts facts_of(const Job& job, std::span<const Frame> frames, double fps);

/// Adds what is not there yet. A later frame may read more files.
void add_scene_facts(const Scene& scene, Facts& facts);

}  // namespace nr
