#pragma once

#include "assets/files.h"

namespace nr {

/// Returns once a file that was read, or looked for in vain, has changed and then been left alone
/// for a moment, as an editor may save in steps.
void wait_for_change(const Files& files);

}  // namespace nr
