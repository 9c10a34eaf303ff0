// Telling the user what --lenient left out.
#pragma once

#include "language/reporter.h"

namespace nr {

/// One warning for each word in all the files, with its count.
void warn_of_skipped_words(const Sources& sources, Diagnostics& diagnostics);

/// For a scene with no light. Returns whether one was skipped.
bool warn_of_skipped_light(const Sources& sources, Reporter& reporter);

}  // namespace nr
