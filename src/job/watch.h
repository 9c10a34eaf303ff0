#pragma once

#include "assets/files.h"

namespace nr {

/// Whether any file that was read, or looked for in vain, is not as it was then.
bool has_changed(const Files& files);

/// Returns once one has changed and then been left alone for a moment, as an editor may save in
/// steps.
void wait_for_change(const Files& files);

}  // namespace nr
