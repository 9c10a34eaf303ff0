// What the fields of `syntax/private_words.h` mean, where no field of ours means the same.
#pragma once

#include <optional>

#include "language/statements/fields.h"
#include "scene/builder.h"

namespace nr {

/// Shares a material's colour out between matt, mirror and glass, if its block names its kind.
Phong with_private_finish(Phong phong, Fields& fields);

void apply_private_fields(Fields& fields, Light& light);
void apply_private_fields(Fields& fields, Camera& camera);

/// Reads a `Rectangle` or an `AreaLight` that has private fields. Returns none for any other block.
std::optional<Content> read_private_patch(Fields& fields, SceneBuilder& builder);

}  // namespace nr
