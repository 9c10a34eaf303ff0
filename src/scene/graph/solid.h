// What the graph says of a Union, an Intersection or a Difference.
#pragma once

#include <unordered_set>

#include "scene/graph/node.h"

namespace nr {

/// Whether this child of a solid takes part in its operation. Lights, cameras and empty landmarks
/// do not, while a group that has no shapes just now counts as an empty solid.
bool is_operand(const Node& child);

/// Returns what lies in all of these. They may not be empty.
Extent common_extent(std::span<const Extent> extents);

/// Returns an extent around the part of this one that lies below the plane.
Extent extent_below(const Plane& plane, const Extent& extent);

/// Whether a mesh bounds a volume: as many faces run along each edge one way as the other. Vertices
/// at one place count as one.
bool is_closed(const Mesh& mesh);

/// Finds the shapes that have no inside, and so cannot be part of a solid.
class OpenShapeFinder {
 public:
  /// Returns null if there is none below the solid. The solids in it have been searched already.
  const Node* first_in(const Node& solid);

 private:
  bool is_open(const Node& leaf);

  std::unordered_set<const void*> searched_;  ///< These are definitions and meshes.
  std::vector<NodePtr> kept_;                 ///< These keep those addresses from being used again.
};

}  // namespace nr
