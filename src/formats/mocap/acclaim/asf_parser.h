// Parses an ASF file as it is written. asf.cpp joins its bones into a skeleton.
#pragma once

#include "formats/mocap/acclaim/acclaim.h"

namespace nr {

struct AsfAngles {
  Vector about_xyz;
  std::array<Vector, 3> order{kAlongX, kAlongY, kAlongZ};  ///< The first axis acts first.
};

struct AsfBone {
  std::string name;
  Span written;
  std::optional<Vector> direction;
  std::optional<double> length;
  AsfAngles axis;  ///< The root's is its orientation.
  std::vector<MocapChannel> dofs;

  // Joining sets these.
  std::optional<std::size_t> parent;
  Span written_as_child;
  std::vector<std::size_t> children;
  bool is_seen = false;
};

struct AsfLink {
  Span parent;
  Span child;
};

struct AsfText {
  double degrees_per_unit = 1;
  Vector root_position;
  std::vector<AsfBone> bones;  ///< The root is first.
  std::vector<AsfLink> links;
};

AsfText parse_asf(const SourceFile& file);

}  // namespace nr
