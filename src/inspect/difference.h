// Describes a comparison for a person: its figures, and what is seen where the pictures differ.
#pragma once

#include <optional>

#include "image/compare.h"
#include "render/view.h"

namespace nr {

struct SeenNode {
  std::string name;  ///< This is a path, an unnamed shape's kind and place, or "the background".
  std::int64_t pixels = 0;
};

struct ChangedRegion {
  Region box;
  std::int64_t pixels = 0;
  std::vector<SeenNode> nodes;  ///< Most pixels come first. With no scene there are none.
  std::string change = {};      ///< A statistical test words this, as in "8% darker".
  std::string under = {};  ///< It also names a node that stands over this region in particular.
};

struct Difference {
  Comparison comparison;               ///< Its patches have become `regions`.
  std::vector<ChangedRegion> regions;  ///< Only the largest few are kept.
  std::size_t region_count = 0;
  bool is_of_new_scene =
      false;  ///< The first picture showed another scene, whose names are not known.
};

/// `view`, if any, shows the scene at the pictures' size.
Difference difference_of(const Picture& a, const Picture& b, const Tolerance& tolerance,
                         const View* view);

/// Returns a line for the figures, and one for each region and node; or none if nothing differs.
std::vector<std::string> difference_lines(const Difference& difference);

}  // namespace nr
