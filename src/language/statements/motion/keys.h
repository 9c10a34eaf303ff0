// The blocks that hold keys.
#pragma once

#include <optional>

#include "animation/keys/keys.h"
#include "language/rules.h"
#include "language/statements/fields.h"

namespace nr {

/// Returns a track for each number of a key, or none after an error. All keys have the shape of
/// `first_key`, which this sets.
std::optional<std::vector<Track>> read_track(Fields& fields, Value& first_key);

/// Returns a Keyframes step's matrix, at the `time` that is seen from there.
Affine keyframes_now(Fields& fields, const LanguageRules& rules);

}  // namespace nr
