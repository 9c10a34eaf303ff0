// The flags that fill in a Job, which must outlive the parser.
#pragma once

#include "base/system/flag_parser.h"
#include "job/job.h"

namespace nr {

/// Adds the flag of one row of the table of settings, and for a switch its `--no-` form too.
void add_setting_flag(FlagParser& parser, const Setting& setting, Job& job);
/// Adds the flags that change what the scene is, and `--camera`.
void add_scene_flags(FlagParser& parser, Job& job);
/// Adds the flags of all the other settings, and `--threads`.
void add_picture_flags(FlagParser& parser, Job& job);
/// Adds `--depth` and `--normals`.
void add_diagram_flags(FlagParser& parser, Job& job);
/// Adds the flags that name the frames and the files of a render.
void add_output_flags(FlagParser& parser, Job& job);

}  // namespace nr
