// A `Skeleton` block at one time: its pose, what dresses its bones, and then its nodes.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "language/assets.h"
#include "language/statements/fields.h"

namespace nr {

/// The stretch from a bone's origin to a child's, along which something is drawn.
struct Segment {
  std::size_t bone = 0;
  Affine bone_from_segment;  ///< +y runs along it.
  double length = 0;
  std::optional<Statement> dress;  ///< A `Bone` block; none for the default look.
};

struct Figure {
  std::shared_ptr<const SkeletonFile> file;
  Pose pose;
  std::vector<Segment> segments;
  double default_radius = 0;
  Dependencies dependencies = 0;
};

/// Returns none after an error.
std::optional<Figure> read_figure(Fields& fields, Assets& assets);

NodePtr default_look(const Figure& figure, const Segment& segment, const Span& span);

/// The nodes of the roots. `drawn` has one for each segment.
std::vector<Child> bone_nodes(const Figure& figure, std::span<const Child> drawn, const Span& span);

}  // namespace nr
