// Has Coin cut one shape into triangles, and makes a mesh of them.
#pragma once

#include "formats/inventor/coin/sources.h"
#include "formats/inventor/coin/state.h"

namespace nr::coin {

struct Paint {
  Color color;
  double alpha = 1;

  bool operator==(const Paint&) const = default;
};

struct Corner {
  Point position;
  Vector normal;
  Uv uv;
  Paint paint;
};

struct Facets {
  std::vector<std::array<Corner, 3>> triangles;
  InventorFinish finish;  ///< This lacks the paint and the picture.
  Affine texture_matrix;  ///< The corners' coordinates have yet to go through it.
  bool is_invisible = false;
  bool is_filled = true;
};

/// Refuses a shape whose indices are out of range. `is_textured` asks for texture coordinates.
Facets facets_of(SoNode& shape, const Properties& properties, bool is_textured, Sources& sources);

/// `poses` has the same triangles once, or else at each key of a motion, as morph targets.
InventorGeometry geometry_of(std::span<const Facets> poses, const InventorFinish& finish);

}  // namespace nr::coin
