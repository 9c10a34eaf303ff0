// Telling the user what --lenient left out, and what it guessed.
#pragma once

#include "language/reporter.h"
#include "scene/scene.h"

namespace nr {

/// One warning for each word in all the files, with its count.
void warn_of_skipped_words(const Sources& sources, Diagnostics& diagnostics);

/// Warns if a scene with no light had one skipped, and returns whether it had.
bool warn_of_skipped_light(const Sources& sources, const SceneGraph& scene, Reporter& reporter);

/// Warns if only emitters light a scene that names no integrator, and returns whether they do.
bool warn_of_needing_path(const SceneGraph& scene, Diagnostics& diagnostics);

}  // namespace nr
