// Blocks of fields to the values in the graph's leaves. After an error each gives some valid value.
#pragma once

#include "evaluate/assets.h"
#include "evaluate/fields.h"
#include "scene/conventions.h"

namespace nr {

/// A Shape, or for a `Grid` a Group of boxes.
Content read_shape(Fields& fields, const Conventions& conventions, Assets& assets);
Light read_light(Fields& fields);
Camera read_camera(Fields& fields);
Background read_background(Fields& fields);

}  // namespace nr
