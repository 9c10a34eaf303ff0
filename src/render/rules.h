// What the courses disagree on, in drawing. The values given here are those of `native`.
#pragma once

#include "image/picture.h"

namespace nr {

/// Where the one ray of pixel x goes, on a scale from -1 to 1 across W pixels.
enum class PixelGrid {
  Centers,     ///< (2x + 1) / W - 1
  Corners,     ///< 2x / W - 1, counted from the bottom left.
  EdgeToEdge,  ///< 2x / (W - 1) - 1
};

/// The picture's two axes, from the unit view direction D and the `up` that was written.
enum class CameraAxes {
  Orthonormal,
  UpAsWritten,   ///< The upward one is `up` itself, so a tilted view is skewed.
  UpMadeUnit,    ///< The same, at length 1.
  Unnormalised,  ///< D x up and (D x up) x D, so a tilted view is narrower.
};

struct Projection {
  PixelGrid grid = PixelGrid::Centers;
  CameraAxes axes = CameraAxes::Orthonormal;
  bool stretches = false;  ///< `angle` spans both sides, and not only the longer one.
};

/// What a ray sees when it meets a surface from behind.
enum class BackFaces {
  Lit,        ///< The normal is flipped.
  Black,      ///< Nothing, not even ambient light.
  Unflipped,  ///< The front's shading.
};

enum class Highlight {
  Blinn,
  BlinnTimesCosine,  ///< Fades where the light grazes, in place of ending in an edge.
  Phong,
  None,
};

/// The pictures of depths and of normals.
enum class Diagrams {
  Absolute,  ///< Near is white. A normal shows its absolute values. A miss is black.
  Signed,    ///< Near is black. A normal n shows as (n + 1) / 2, and a miss as n = 0.
};

struct RenderRules {
  Projection projection;
  double default_grey = 0.8;          ///< A shape with no material has this colour.
  bool patterns_follow_frame = true;  ///< Otherwise solid textures are fixed in the world.
  bool has_raw_textures = false;      ///< A mesh's texels are looked up with no mip map.
  BackFaces back_faces = BackFaces::Lit;
  Highlight highlight = Highlight::Blinn;
  bool highlights_far_side = false;    ///< They show where the surface faces away from the light.
  bool trapped_light_reflects = true;  ///< Otherwise total internal reflection drops its light.
  /// Rays know what glass they are in, shadow rays pass through it, and by default bounces have no
  /// limit.
  bool tracks_media = true;
  bool rounds_shadow_edges = true;  ///< A smooth mesh shadows itself as if it were curved.
  double secondary_start = 0;       ///< Shadow and mirror rays skip this many world units.
  Rounding rounding = Rounding::Nearest;
  Diagrams diagrams = Diagrams::Absolute;
};

}  // namespace nr
