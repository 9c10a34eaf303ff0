#include "language/statements/leaves.h"

#include <fmt/format.h>

#include "base/suggest.h"
#include "base/text.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

const ModelAnimation* animation_named(std::string_view name, const Model& model) {
  for (const ModelAnimation& animation : model.animations) {
    if (animation.name == name) {
      return &animation;
    }
  }
  for (std::size_t i = 0; i < model.animations.size(); ++i) {
    if (std::to_string(i) == name) {
      return &model.animations[i];
    }
  }
  return name == "all" && !model.animations.empty() ? &model.all_animations : nullptr;
}

void report_missing_animation(std::string_view name, const Model& model, Fields& fields) {
  constexpr std::size_t kMostListed = 12;
  if (model.animations.empty()) {
    return fields.warning(Keyword::Animation, "this model has no animation, so it stands still");
  }
  std::vector<std::string_view> names;
  std::vector<std::string> entries;
  for (const ModelAnimation& animation : model.animations) {
    entries.push_back(std::to_string(names.size()) +
                      (animation.name.empty() ? "" : " " + quote(animation.name)));
    names.emplace_back(animation.name);
  }
  if (entries.size() > kMostListed) {
    entries.resize(kMostListed);
    entries.emplace_back("more");
  }
  fields.error(Keyword::Animation, "this model has no animation " + quote(name) +
                                       suggestion(name, names, "; it has " + listed(entries)));
}

const ModelAnimation* chosen_animation(const Model& model, Fields& fields) {
  const std::optional<Statement> field = fields.block().field(Keyword::Animation);
  if (!field && !fields.has(Keyword::Loop)) {
    return nullptr;
  }
  const std::string_view name = field ? field->name() : "all";
  const ModelAnimation* animation = animation_named(name, model);
  // A file that is rendered alone is offered its animations, which nobody asked for by name.
  const bool is_alone = fields.block().span().file->path() == model.path;
  if (animation == nullptr && !is_alone) {
    report_missing_animation(name, model, fields);
  }
  return animation;
}

double animation_time(const ModelAnimation& animation, Fields& fields) {
  const double time = fields.time();
  const double duration = animation.duration;
  fields.calculator().note_motion(duration, time, fields.has(Keyword::Loop));
  return fields.has(Keyword::Loop) && duration > 0 ? time - duration * std::floor(time / duration)
                                                   : time;
}

class ModelGrapher {
 public:
  ModelGrapher(LoadedModel& loaded, std::vector<PosedNode> pose, Fields& fields,
               SceneBuilder& builder)
      : loaded_(loaded),
        model_(loaded.model),
        pose_(std::move(pose)),
        span_(fields.block().span()),
        dependencies_(fields.dependencies() & ~kPassedFromTime),
        builder_(builder),
        made_(model_.nodes.size()) {}

  Group graph() {
    const std::vector<std::size_t> drawn = drawn_nodes(model_);
    for (auto index = drawn.rbegin(); index != drawn.rend(); ++index) {
      made_[*index] = transform(pose_[*index].parent_from_local, children_of(*index),
                                node_name_from(model_.nodes[*index].name));
    }
    Group group{GroupKind::Model, false, {}, {}};
    for (const std::size_t root : model_.roots) {
      group.children.push_back({made_[root], nullptr});
    }
    return group;
  }

 private:
  NodePtr node(Content content, std::string_view name = {}) const {
    return builder_.add(std::move(content), {name, span_, dependencies_});
  }

  NodePtr transform(const Affine& matrix, std::vector<Child> children,
                    std::string_view name = {}) const {
    return builder_.add_group(GroupKind::Transform, matrix, std::move(children),
                              {name, span_, dependencies_});
  }

  std::vector<Child> children_of(std::size_t index) {
    const ModelNode& source = model_.nodes[index];
    std::vector<Child> children = source.mesh ? shapes_of(index) : std::vector<Child>{};
    if (source.instances) {
      children = instances_of(std::move(children), source);
    }
    if (source.camera) {
      // The file's clipping distances are not scaled by its own nodes, but are by the scene's.
      Camera camera = *source.camera;
      const double stretch = length(pose_[index].model_from_local * camera.direction);
      if (stretch > 0) {
        camera.clipping = {camera.clipping->near / stretch, camera.clipping->far / stretch};
      }
      children.push_back({node(camera), nullptr});
    }
    if (source.light) {
      children.push_back({node(*source.light), nullptr});
    }
    for (const std::size_t child : source.children) {
      children.push_back({made_[child], nullptr});
    }
    return children;
  }

  std::vector<Child> shapes_of(std::size_t index) {
    const std::vector<ModelPart>& parts = model_.meshes[*model_.nodes[index].mesh];
    Deformation deformation = deformation_of(model_, index, pose_);
    DeformedMeshes& latest = loaded_.latest[index];
    if (latest.meshes.empty() || latest.deformation != deformation) {
      latest = {std::move(deformation), {}};
      for (const ModelPart& part : parts) {
        latest.meshes.push_back(deformed(part, latest.deformation));
      }
    }
    std::vector<Child> shapes;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::shared_ptr<const Mesh>& mesh = latest.meshes[i];
      if (is_finite(mesh->bounds.size())) {
        shapes.push_back(
            {node(Shape(MeshShape{mesh, !mesh->normals.empty(), false})), parts[i].material});
      }
    }
    return shapes;
  }

  std::vector<Child> instances_of(std::vector<Child> shapes, const ModelNode& source) const {
    const NodePtr shared = node(Group{GroupKind::Definition, false, {}, std::move(shapes)},
                                node_name_from(source.name));
    std::vector<Child> instances;
    for (const Affine& matrix : *source.instances) {
      const NodePtr instance = builder_.add_instance(shared, {{}, span_, dependencies_});
      instances.push_back({transform(matrix, {{instance, nullptr}}), nullptr});
    }
    return instances;
  }

  LoadedModel& loaded_;
  const Model& model_;
  std::vector<PosedNode> pose_;
  Span span_;
  Dependencies dependencies_;
  SceneBuilder& builder_;
  std::vector<NodePtr> made_;
};

}  // namespace

Group read_model(Fields& fields, Assets& assets, SceneBuilder& builder) {
  const std::optional<Statement> path = fields.block().field(Keyword::File);
  if (!path) {
    fields.error("this Model names no file; add a glTF file, as in file \"robot.glb\"");
  }
  LoadedModel* loaded = path ? assets.model(*path, fields.reporter()) : nullptr;
  if (loaded == nullptr) {
    return {};
  }
  const ModelAnimation* animation = chosen_animation(loaded->model, fields);
  const double time = animation != nullptr ? animation_time(*animation, fields) : 0;
  if (!fields.is_sound()) {
    return {};
  }
  return ModelGrapher(*loaded, pose_of(loaded->model, animation, time), fields, builder).graph();
}

}  // namespace nr
