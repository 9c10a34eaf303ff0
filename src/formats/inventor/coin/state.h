// Inventor's state, which flows from left to right and down, until a Separator ends.
#pragma once

#include <vector>

#include "formats/inventor/coin/values.h"

namespace nr::coin {

/// The property nodes that a shape is drawn under, in order, less those that later ones replace.
/// Equal lists draw alike, which is what lets a subgraph be converted once and shared.
using Properties = std::vector<SoNode*>;

struct State {
  Properties properties;
  int switch_choice = -1;  ///< This is the child that a Switch with `whichChild -2` inherits.
  double metres = 1;       ///< This is the length of the current unit.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
  auto operator<=>(const State&) const = default;
};

/// Says whether the node sets something that a shape's triangles or material depend on.
bool is_property(const SoNode& node);

void add_property(SoNode& node, Properties& properties);

/// Returns null if there is none.
template <class Kind>
Kind* last_of(const Properties& properties) {
  Kind* last = nullptr;
  for (SoNode* node : properties) {
    last = is<Kind>(*node) ? as<Kind>(node) : last;
  }
  return last;
}

}  // namespace nr::coin
