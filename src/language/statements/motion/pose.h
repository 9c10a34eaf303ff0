// Turns joints and bones in a finished subgraph. Nodes are immutable, so those on the way to a
// joint are copied, and other uses of a definition stay as they were.
#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "language/expressions/scope.h"
#include "scene/graph/walk.h"

namespace nr {

/// New values for the joints and bones on one route.
struct JointPose {
  /// Each joint or bone has its axes here, or none if it stays as it is.
  std::vector<std::optional<std::vector<JointAxis>>> turns;
  /// If the pose is pending, the joints that it will turn are only marked as such.
  Dependencies dependencies = 0;
};

/// A pose on the way to the node at `path`. Unlike a route, that holds in every pass.
struct NamedPose {
  std::string path;
  JointPose pose;
};

/// How to build a definition again, so that the references in it see a pose from outside.
struct PosedCall {
  Statement declaration;
  Viewpoint viewpoint;
  Bindings arguments;
  Dependencies argument_dependencies = 0;
  std::uint64_t site = 0;
  std::vector<NamedPose> poses;
};

/// Returns a posed Model with its skins bent to follow.
using Reskin = std::function<NodePtr(const Node& posed)>;

struct Rig {
  std::variant<PosedCall, Reskin> how;
};

/// Returns a definition that has a `PosedCall`, built again with one more pose.
using Repose = std::function<NodePtr(const Node& definition, NamedPose pose)>;

/// Whether the node is one of a Skeleton's or a Model's own.
bool is_bone(const Node& node);

inline bool can_turn(const Node& node) {
  return node.is(GroupKind::Joint) || is_bone(node);
}

/// Returns its matrix with all its axes at 0.
Affine rest_matrix(const Node& node);

/// Poses `children`, which started as those of `original`. The route leads from there.
void apply_pose(const Node& original, const Route& route, const JointPose& pose,
                std::vector<Child>& children, const Repose& repose);

}  // namespace nr
