// A model at one moment.
#pragma once

#include "animation/skeleton/model.h"

namespace nr {

/// Which nodes hang from the roots, parents first.
std::vector<std::size_t> drawn_nodes(const Model& model);

struct PosedNode {
  Affine parent_from_local;
  Affine model_from_local;
  std::vector<double> weights;
};

/// One for each node. With no animation it is at rest.
std::vector<PosedNode> pose_of(const Model& model, const ModelAnimation* animation, double time);

/// All that moves a mesh's vertices within its node's frame.
struct Deformation {
  std::vector<double> weights;
  std::vector<Affine> joints;  ///< The node's frame from the mesh's, for each; empty with no skin.

  bool operator==(const Deformation&) const = default;
};

Deformation deformation_of(const Model& model, std::size_t node,
                           const std::vector<PosedNode>& pose);

/// Morphed, and then skinned. It is the part's own mesh if nothing moves it.
std::shared_ptr<const Mesh> deformed(const ModelPart& part, const Deformation& deformation);

}  // namespace nr
