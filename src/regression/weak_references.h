#pragma once

#include "job/output/outputs.h"

namespace nr {

/// Warns of a picture that could test little as a reference.
void warn_of_weak_reference(const Picture& picture, const Output& output, const Shot& shot,
                            Diagnostics& diagnostics);

}  // namespace nr
