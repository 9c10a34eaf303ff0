#pragma once

#include "render/view.h"

namespace nr {

/// A shape that the camera sees from behind, or null. Only rays can tell, since most back faces are
/// hidden by their own shape's front. They are a coarse grid, so a speck may be missed.
const Node* shape_seen_from_behind(View view);

}  // namespace nr
