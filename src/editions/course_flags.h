// The one place where the courses' single-dash flags become our own.
#pragma once

#include "base/system/flag_parser.h"

namespace nr {

/// Also splits `--size 800x600`. Tells the parser how each flag was spelt, for its messages.
Words translate_flags(const Words& arguments, FlagParser& parser);

}  // namespace nr
