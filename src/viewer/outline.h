// A node's axes and box, as lines on the picture.
#pragma once

#include "render/view.h"

namespace nr {

struct OutlineStroke {
  char kind = 'b';               ///< An axis 'x', 'y' or 'z', or 'b' for an edge of the box.
  std::array<double, 4> ends{};  ///< x and y of each, in pixels from the top left.
};

/// `extent` is in the node's own frame.
std::vector<OutlineStroke> outline_of(const Extent& extent, const Affine& world_from_local,
                                      const View& view);

}  // namespace nr
