// A model at one moment.
#pragma once

#include "animation/skeleton/model.h"

namespace nr {

/// Returns the nodes that hang from the roots, parents first.
std::vector<std::size_t> drawn_nodes(const Model& model);

struct PosedNode {
  Affine parent_from_local;
  Affine model_from_local;
  std::vector<double> weights;
};

/// Returns the pose of each node. With no animation the model is at rest.
std::vector<PosedNode> pose_of(const Model& model, const ModelAnimation* animation, double time);

/// A deformation is all that moves a mesh's vertices within its node's frame.
struct Deformation {
  std::vector<double> weights;
  /// Each joint of the skin, if there is one, has a matrix from the mesh's frame to the node's.
  std::vector<Affine> joints;

  bool operator==(const Deformation&) const = default;
};

Deformation deformation_of(const Model& model, std::size_t node,
                           const std::vector<PosedNode>& pose);

/// Returns the part's mesh morphed and then skinned, or the mesh itself if nothing moves it.
std::shared_ptr<const Mesh> deformed(const ModelPart& part, const Deformation& deformation);

}  // namespace nr
