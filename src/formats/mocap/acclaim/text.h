// Parses an ASF file as it is written: angles keep its unit, and bones are not yet joined.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "base/source.h"
#include "formats/mocap/channel.h"

namespace nr {

struct AsfAngles {
  Vector about_xyz;
  std::array<Vector, 3> order{kAlongX, kAlongY, kAlongZ};  ///< The first axis acts first.
};

struct AsfBone {
  Span name;
  std::optional<Vector> direction;
  std::optional<double> length;
  AsfAngles axis;
  std::vector<MocapChannel> dofs;
};

struct AsfLink {
  Span parent;
  Span child;
};

struct AsfText {
  double degrees_per_unit = 1;
  Vector root_position;
  AsfAngles root_orientation;
  std::vector<MocapChannel> root_dofs;
  std::vector<AsfBone> bones;  ///< Each has a name, a direction and a length.
  std::vector<AsfLink> links;
};

AsfText parse_asf(const SourceFile& file);

}  // namespace nr
