// A `Model` block at one time: its pose, what the scene changes in it, and then its nodes.
#pragma once

#include <map>

#include "language/statements/materials.h"
#include "language/statements/steps.h"
#include "scene/builder.h"

namespace nr {

/// What a `Part` block does to one of the model's nodes. The interpreter fills in all but the
/// first two members.
struct ModelPartEdit {
  std::size_t node = 0;
  Statement block;
  Steps steps = {};        ///< These act after the node's own matrix.
  bool is_hidden = false;  ///< The node keeps only the block's children.
  std::vector<Child> children = {};
  std::vector<Child> markers = {};  ///< These mark the node's frame before the steps.
};

struct ModelScene {
  std::shared_ptr<LoadedModel> loaded;
  std::vector<PosedNode> pose;
  std::optional<std::size_t> only;  ///< This node's subtree is drawn alone, in its own frame.
  std::map<const Material*, MaterialPtr> replacements;
  std::vector<ModelPartEdit> parts;
  Span span;
  Dependencies dependencies = 0;
};

/// Returns none after an error.
std::optional<ModelScene> read_model(Fields& fields, Assets& assets, Materials& materials);

/// Returns the nodes that are drawn, parents first. It goes below each for which `is_open` holds.
template <class IsOpen>
std::vector<std::size_t> shown_nodes(const ModelScene& scene, IsOpen is_open) {
  const Model& model = scene.loaded->model;
  std::vector<bool> is_reached(model.nodes.size());
  for (const std::size_t root : scene.only ? std::vector{*scene.only} : model.roots) {
    is_reached[root] = true;
  }
  std::vector<std::size_t> shown;
  for (const std::size_t index : model.top_down) {
    if (is_reached[index]) {
      shown.push_back(index);
      for (const std::size_t child : model.nodes[index].children) {
        is_reached[child] = is_reached[child] || is_open(index);
      }
    }
  }
  return shown;
}

/// Makes a node for each of the file's.
Group model_nodes(ModelScene scene, SceneBuilder& builder);

}  // namespace nr
