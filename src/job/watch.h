#pragma once

#include <chrono>

#include "formats/files.h"

namespace nr {

/// Whether a file that was read, or looked for in vain, is no longer as it was.
bool has_changed(const Files& files);

/// Returns once the files have all been left alone for a moment, as an editor may save in steps.
void wait_until_still(const Files& files, std::chrono::milliseconds moment);

/// Waits until a file changes, and then until all are left alone.
void wait_for_change(const Files& files);

}  // namespace nr
