// The blocks that hold keys.
#pragma once

#include <optional>

#include "evaluate/fields.h"
#include "motion/keys.h"
#include "scene/conventions.h"

namespace nr {

/// None after an error.
std::optional<Track> read_track(Fields& fields);

/// Its matrix at the `time` that is seen from there.
Affine keyframes_now(Fields& fields, const Conventions& conventions);

}  // namespace nr
