// A comparison as a person reads it: its figures, and what is seen where the pictures differ.
#pragma once

#include <optional>

#include "image/compare.h"
#include "render/view.h"

namespace nr {

struct SeenNode {
  std::string
      name;  ///< A path; for a shape under no name, its kind and place; or "the background".
  std::int64_t pixels = 0;
};

struct ChangedRegion {
  Region box;
  std::int64_t pixels = 0;
  std::vector<SeenNode> nodes;  ///< The most pixels first. Empty if there is no scene to ask.
};

struct Difference {
  Comparison comparison;               ///< Its patches have become `regions`.
  std::vector<ChangedRegion> regions;  ///< Only the largest few.
  std::size_t region_count = 0;
};

/// `view`, if any, shows the scene at the pictures' size.
Difference difference_of(const Picture& a, const Picture& b, const Tolerance& tolerance,
                         const View* view);

/// A line for the figures, and one for each region and node. None when nothing differs at all.
std::vector<std::string> difference_lines(const Difference& difference);

}  // namespace nr
