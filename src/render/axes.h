#pragma once

#include <span>

#include "image/picture.h"
#include "render/view.h"
#include "scene/graph/path.h"

namespace nr {

/// Draws each node's frame over the picture: x red, y green, z blue. Nothing hides them, since most
/// joints lie inside a shape. A frame's longest axis has the same size on the picture, however far.
void draw_axes(const View& view, std::span<const PlacedNode> nodes, Picture& picture);

}  // namespace nr
