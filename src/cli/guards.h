// What keeps an unattended run in bounds. Each holds for the whole process, so only a command line
// may set it, and never a suite's options.
#pragma once

#include "base/system/flag_parser.h"

namespace nr {

/// Makes Ctrl-C, a closed pipe and a full disk end the program cleanly.
void handle_signals();

/// Adds `--root`, `--time-limit`, and a `--max-NAME` for each limit.
void add_guard_flags(FlagParser& parser);

}  // namespace nr
