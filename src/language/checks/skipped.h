// Telling the user what --lenient left out.
#pragma once

#include "language/reporter.h"

namespace nr {

/// One warning for each word in all the files, with its count.
void warn_of_skipped_words(const Sources& sources, Diagnostics& diagnostics);

/// Warns if a scene with no light had one skipped, and returns whether it had.
bool warn_of_skipped_light(const Sources& sources, Reporter& reporter);

}  // namespace nr
