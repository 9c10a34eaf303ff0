// The blocks that hold keys.
#pragma once

#include <optional>

#include "animation/keys/keys.h"
#include "language/rules.h"
#include "language/statements/fields.h"

namespace nr {

/// Returns none after an error.
std::optional<Track> read_track(Fields& fields);

/// Returns a Keyframes step's matrix, at the `time` that is seen from there.
Affine keyframes_now(Fields& fields, const LanguageRules& rules);

}  // namespace nr
