// The flags that fill in a Job, which must outlive the parser.
#pragma once

#include "base/system/flag_parser.h"
#include "job/job.h"

namespace nr {

// From the values of `--view`, and back.
Lookout lookout_of(const FlagValues& values);
Words view_words(const Lookout& lookout);

/// Those that change what the scene is.
void add_scene_flags(FlagParser& parser, Job& job);
/// Those that change its picture.
void add_picture_flags(FlagParser& parser, Job& job);
/// Those that name the files of a render.
void add_output_flags(FlagParser& parser, Job& job);

}  // namespace nr
