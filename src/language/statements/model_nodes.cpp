// Makes the nodes of a posed model, and bends its skins again when a `Reach` has turned its bones.

#include "language/statements/model.h"
#include "language/statements/motion/pose.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

/// What it takes to bend a model's meshes to a pose.
struct Skinning {
  std::shared_ptr<LoadedModel> loaded;
  std::vector<PosedNode> pose;
  std::vector<bool> is_hidden;  ///< Each node has a flag.

  /// Updates where each node is in the model. The skin of a hidden bone shrinks to its origin.
  void place_nodes() {
    for (const std::size_t index : loaded->model.top_down) {
      pose[index].model_from_local = {};
    }
    for (const std::size_t index : loaded->model.top_down) {
      Affine& placed = pose[index].model_from_local;
      placed = placed * pose[index].parent_from_local;
      placed = is_hidden[index] ? placed * scaling({0, 0, 0}) : placed;
      for (const std::size_t child : loaded->model.nodes[index].children) {
        pose[child].model_from_local = placed;
      }
    }
  }

  /// Returns a shape for each part of the node's mesh. One that is not finite is left empty.
  std::vector<Content> shapes_of(std::size_t index) const {
    const Model& model = loaded->model;
    const std::vector<ModelPart>& parts = model.meshes[model.nodes[index].mesh.value_or(0)];
    Deformation deformation = deformation_of(model, index, pose);
    DeformedMeshes& latest = loaded->latest[index];
    if (latest.meshes.empty() || latest.deformation != deformation) {
      latest = {std::move(deformation), {}};
      for (const ModelPart& part : parts) {
        latest.meshes.push_back(deformed(part, latest.deformation));
      }
    }
    std::vector<Content> shapes;
    auto part = parts.begin();
    for (const std::shared_ptr<const Mesh>& mesh : latest.meshes) {
      const std::optional<Shape>& primitive = (part++)->primitive;
      shapes.push_back(
          primitive || is_finite(mesh->bounds.size())
              ? Content(primitive.value_or(MeshShape{mesh, !mesh->normals.empty(), false}))
              : Content(Group{}));
    }
    return shapes;
  }
};

/// A drawn node of the model, and its place in the graph.
struct ShownNode {
  static constexpr std::size_t kTop = SIZE_MAX;

  std::size_t index = 0;
  std::size_t parent = kTop;  ///< This is a position among the shown nodes.
  std::size_t position = 0;   ///< This is among its parent's children in the graph.
};

/// `only_matrix` is the matrix that the graph leaves out of its one root.
NodePtr reskinned(const Node& posed, Skinning skinning, const std::vector<ShownNode>& shown,
                  const Affine& only_matrix) {
  std::vector<const Node*> nodes;
  for (const auto& [index, parent, position] : shown) {
    const Node& above = parent == ShownNode::kTop ? posed : *nodes[parent];
    nodes.push_back(above.children()[position].node.get());
    skinning.pose[index].parent_from_local =
        (parent == ShownNode::kTop ? only_matrix : Affine{}) * nodes.back()->parent_from_local();
  }
  skinning.place_nodes();
  const Dependencies dependencies = posed.summary().dependencies & ~kPending;
  std::map<std::size_t, Group> changed;
  const auto group_at = [&](std::size_t at) -> Group& {
    const Node& node = at == ShownNode::kTop ? posed : *nodes[at];
    return changed.try_emplace(at, std::get<Group>(node.content())).first->second;
  };
  for (std::size_t at = shown.size(); at-- > 0;) {
    const std::size_t index = shown[at].index;
    const ModelNode& source = skinning.loaded->model.nodes[index];
    if (source.skin && source.mesh && !source.instances && !skinning.is_hidden[index]) {
      auto child = group_at(at).children.begin();
      for (Content& shape : skinning.shapes_of(index)) {
        (child++)->node = make_node(std::move(shape), {}, posed.span(), dependencies);
      }
    }
    if (changed.contains(at)) {
      group_at(shown[at].parent).children[shown[at].position].node =
          remade(*nodes[at], group_at(at));
    }
  }
  return remade(posed, group_at(ShownNode::kTop));
}

class ModelGrapher {
 public:
  ModelGrapher(ModelScene scene, SceneBuilder& builder)
      : scene_(std::move(scene)),
        model_(scene_.loaded->model),
        skinning_{scene_.loaded, scene_.pose, std::vector<bool>(model_.nodes.size())},
        builder_(builder),
        edits_(model_.nodes.size()),
        made_(model_.nodes.size()),
        positions_(model_.nodes.size()),
        uses_(model_.nodes.size()) {
    skin_dependencies_ = scene_.dependencies;
    for (ModelPartEdit& edit : scene_.parts) {
      edits_[edit.node] = &edit;
      Affine& matrix = skinning_.pose[edit.node].parent_from_local;
      matrix = matrix * edit.steps.product;
      skinning_.is_hidden[edit.node] = edit.is_hidden;
      skin_dependencies_ |= edit.steps.dependencies & ~(kPending | kPassedFromTime);
    }
    if (!scene_.parts.empty()) {
      skinning_.place_nodes();
    }
  }

  Group graph() {
    const std::vector<std::size_t> shown =
        shown_nodes(scene_, [&](std::size_t index) { return !skinning_.is_hidden[index]; });
    const std::vector<std::size_t> roots = scene_.only ? std::vector{*scene_.only} : model_.roots;
    count_uses(roots);
    for (const std::size_t index : shown) {
      count_uses(model_.nodes[index].children);
    }
    for (auto index = shown.rbegin(); index != shown.rend(); ++index) {
      made_[*index] = node_of(*index);
    }
    Group group{GroupKind::Model, false, {}, {}};
    add_nodes(roots, group.children);
    if (!model_.skins.empty()) {
      group.rig = std::make_shared<const Rig>(Rig{reskin_of(shown)});
    }
    return group;
  }

 private:
  NodePtr node(Content content, std::string_view name = {}) const {
    return builder_.add(std::move(content), {name, scene_.span, scene_.dependencies});
  }

  void count_uses(const std::vector<std::size_t>& indices) {
    for (const std::size_t index : indices) {
      ++uses_[index];
    }
  }

  Affine own_matrix(std::size_t index) const {
    return index == scene_.only ? Affine{} : scene_.pose[index].parent_from_local;
  }

  NodePtr node_of(std::size_t index) {
    const ModelPartEdit* edit = edits_[index];
    std::vector<Child> children;
    if (!skinning_.is_hidden[index]) {
      children = children_of(index);
    }
    Affine matrix = own_matrix(index);
    Dependencies dependencies = scene_.dependencies;
    if (edit != nullptr) {
      children.insert(children.end(), edit->children.begin(), edit->children.end());
      matrix = matrix * edit->steps.product;
      dependencies |= edit->steps.dependencies & ~kPassedFromTime;
    }
    const std::string name = node_name_from(model_.nodes[index].name);
    NodePtr made = builder_.add_group(GroupKind::Transform, matrix, std::move(children),
                                      {name, scene_.span, dependencies});
    if (uses_[index] < 2) {
      return made;
    }
    return builder_.add_instance(node(Group{GroupKind::Definition, false, {}, {{made, nullptr}}},
                                      name.empty() ? "shared" : name),
                                 {{}, scene_.span, scene_.dependencies});
  }

  void add_nodes(const std::vector<std::size_t>& indices, std::vector<Child>& children) {
    for (const std::size_t index : indices) {
      positions_[index] = children.size();
      children.push_back({made_[index], nullptr});
      if (const ModelPartEdit* edit = edits_[index]; edit != nullptr && !edit->markers.empty()) {
        children.push_back(
            {node(Group{GroupKind::Group, false, own_matrix(index), edit->markers}), nullptr});
      }
    }
  }

  std::vector<Child> children_of(std::size_t index) {
    const ModelNode& source = model_.nodes[index];
    std::vector<Child> children;
    if (source.mesh) {
      auto part = model_.meshes[*source.mesh].begin();
      for (Content& shape : skinning_.shapes_of(index)) {
        const NodeLabel label{
            {}, scene_.span, source.skin ? skin_dependencies_ : scene_.dependencies};
        children.push_back({builder_.add(std::move(shape), label), material_of(*part++)});
      }
    }
    if (source.instances) {
      children = instances_of(std::move(children), source);
    }
    if (source.camera) {
      // The file's clipping distances are not scaled by its own nodes, but are by the scene's.
      Camera camera = *source.camera;
      const double stretch = length(skinning_.pose[index].model_from_local * camera.direction);
      if (camera.clipping && stretch > 0) {
        camera.clipping = {camera.clipping->near / stretch, camera.clipping->far / stretch};
      }
      children.push_back({node(camera), nullptr});
    }
    if (source.light) {
      children.push_back({node(*source.light), nullptr});
    }
    add_nodes(source.children, children);
    return children;
  }

  MaterialPtr material_of(const ModelPart& part) const {
    const auto replaced = scene_.replacements.find(part.material.get());
    return replaced != scene_.replacements.end() ? replaced->second : part.material;
  }

  std::vector<Child> instances_of(std::vector<Child> shapes, const ModelNode& source) const {
    const NodePtr shared = node(Group{GroupKind::Definition, false, {}, std::move(shapes)},
                                node_name_from(source.name));
    const NodeLabel label{{}, scene_.span, scene_.dependencies};
    std::vector<Child> instances;
    for (const Affine& matrix : *source.instances) {
      const NodePtr instance = builder_.add_instance(shared, label);
      instances.push_back(
          {builder_.add_group(GroupKind::Transform, matrix, {{instance, nullptr}}, label),
           nullptr});
    }
    return instances;
  }

  Reskin reskin_of(const std::vector<std::size_t>& indices) const {
    std::vector<std::size_t> parents(model_.nodes.size(), ShownNode::kTop);
    std::vector<ShownNode> shown;
    for (const std::size_t index : indices) {
      for (const std::size_t child : model_.nodes[index].children) {
        parents[child] = shown.size();
      }
      shown.push_back({index, parents[index], positions_[index]});
    }
    const Affine only_matrix = scene_.only ? scene_.pose[*scene_.only].parent_from_local : Affine{};
    return [skinning = skinning_, shown = std::move(shown), only_matrix](const Node& posed) {
      return reskinned(posed, skinning, shown, only_matrix);
    };
  }

  ModelScene scene_;
  const Model& model_;
  Skinning skinning_;
  Dependencies skin_dependencies_ = 0;
  SceneBuilder& builder_;
  // Each of these has an entry for each of the model's nodes.
  std::vector<const ModelPartEdit*> edits_;
  std::vector<NodePtr> made_;
  std::vector<std::size_t> positions_;
  std::vector<std::size_t> uses_;
};

}  // namespace

Group model_nodes(ModelScene scene, SceneBuilder& builder) {
  return ModelGrapher(std::move(scene), builder).graph();
}

}  // namespace nr
