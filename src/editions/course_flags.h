// The one place where the courses' single-dash flags become our own.
#pragma once

#include "base/system/flag_parser.h"

namespace nr {

/// Returns the arguments in nestray's own flags, with `--size 800x600` split into two values.
/// Tells the parser how each flag was spelt, for its messages.
Words translate_flags(const Words& arguments, FlagParser& parser);

}  // namespace nr
