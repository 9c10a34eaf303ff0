#include "language/statements/model.h"

#include <fmt/format.h>

#include <set>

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
  const std::optional<WrittenText> field = fields.text(Keyword::Animation);
  if (!field && !fields.has(Keyword::Loop) && !model.plays_by_itself) {
    return nullptr;
  }
  const std::string_view name = field ? std::string_view(field->text) : "all";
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
  const bool repeats = fields.has(Keyword::Loop) ||
                       std::ranges::any_of(animation.channels, [](const ModelChannel& channel) {
                         return channel.timeline.loops;
                       });
  fields.calculator().note_motion(duration, time, repeats);
  return fields.has(Keyword::Loop) && duration > 0 ? time - duration * std::floor(time / duration)
                                                   : time;
}

/// Returns the drawn nodes of that name. With none, it reports an error.
std::vector<std::size_t> nodes_named(const WrittenText& name, const ModelScene& scene,
                                     Fields& fields) {
  std::vector<std::size_t> found;
  std::vector<std::string> names;
  for (const std::size_t index : shown_nodes(scene, [](std::size_t /*node*/) { return true; })) {
    names.push_back(node_name_from(scene.loaded->model.nodes[index].name));
    if (names.back() == node_name_from(name.text)) {
      found.push_back(index);
    }
  }
  if (found.empty()) {
    fields.reporter().error(
        name.span,
        fmt::format("{} has no node named {}{}",
                    scene.only ? "the part that 'only' keeps" : "this model", quote(name.text),
                    suggestion(name.text, {names.begin(), names.end()},
                               "; 'nestray tree' lists its nodes")));
    fields.give_up();
  }
  return found;
}

void read_only(Fields& fields, ModelScene& scene) {
  const std::optional<WrittenText> name = fields.text(Keyword::Only);
  const std::vector<std::size_t> found =
      name ? nodes_named(*name, scene, fields) : std::vector<std::size_t>();
  // Exporters often give a node and its mesh's node one name. The outer one is listed first.
  if (!found.empty()) {
    scene.only = found.front();
    if (const std::size_t inside = nodes_named(*name, scene, fields).size();
        inside < found.size()) {
      fields.error(
          Keyword::Only,
          fmt::format("this model has {} named {}, and 'only' keeps one; name the node "
                      "above the one that you mean",
                      counted(static_cast<double>(found.size()), "node"), quote(name->text)));
    }
  }
}

void read_part(const Statement& block, Fields& fields, ModelScene& scene) {
  if (block.name().empty()) {
    fields.give_up();
    return fields.reporter().error(block.span(),
                                   "a Part needs the name of one of the model's nodes, as in Part "
                                   "head { ... }; 'nestray tree' lists them");
  }
  WrittenText name{std::string(block.name()), block.name_span()};
  if (const std::optional<Computed> held = fields.calculator().constant(name.span);
      held && held->value.string() != nullptr) {
    name.text = *held->value.string();
    fields.add_dependencies(held->dependencies);
  }
  for (const ModelPartEdit& earlier : scene.parts) {
    if (node_name_from(scene.loaded->model.nodes[earlier.node].name) == node_name_from(name.text)) {
      fields.give_up();
      return fields.reporter().error(
          block.span(), fmt::format("{} has two Part blocks; make them one", quote(name.text)),
          {remark_at(earlier.block.span(), "the first is here")});
    }
  }
  for (const std::size_t node : nodes_named(name, scene, fields)) {
    scene.parts.push_back({node, block});
  }
}

void read_replacement(const Statement& field, Fields& fields, Materials& materials,
                      ModelScene& scene) {
  constexpr std::size_t kMostListed = 12;
  const ChosenMaterial ours = materials.chosen_by(field);
  fields.add_dependencies(ours.dependencies);
  std::set<std::string_view> names;
  for (const std::vector<ModelPart>& parts : scene.loaded->model.meshes) {
    for (const ModelPart& part : parts) {
      if (part.material && !part.material->name.empty()) {
        names.insert(part.material->name);
      }
      if (part.material && part.material->name == field.name()) {
        scene.replacements[part.material.get()] = ours.material;
      }
    }
  }
  if (names.contains(field.name())) {
    return;
  }
  std::vector<std::string> quoted;
  quoted.reserve(names.size());
  for (const std::string_view name : names) {
    quoted.push_back(quoted.size() < kMostListed ? quote(name) : "more");
  }
  quoted.resize(std::min(quoted.size(), kMostListed + 1));
  fields.reporter().error(
      field.name_span(),
      "this model has no material named " + quote(field.name()) +
          suggestion(field.name(), {names.begin(), names.end()},
                     names.empty() ? "; it names none, and a surface with no material takes the "
                                     "one before the Model"
                                   : "; it has " + listed(quoted)));
}

}  // namespace

std::optional<ModelScene> read_model(Fields& fields, Assets& assets, Materials& materials) {
  const std::optional<WrittenText> path = fields.text(Keyword::File);
  if (!path) {
    fields.error(
        "this Model names no file; add a glTF, OBJ, Inventor or VRML file, as in file "
        "\"robot.glb\"");
  }
  ModelScene scene;
  scene.loaded = path ? assets.model(*path, fields.reporter()) : nullptr;
  if (!scene.loaded) {
    return std::nullopt;
  }
  const ModelAnimation* animation = chosen_animation(scene.loaded->model, fields);
  const double time = animation != nullptr ? animation_time(*animation, fields) : 0;
  read_only(fields, scene);
  for (const Statement& field : fields.all()) {
    if (field.keyword() == Keyword::Part && !field.is_damaged()) {
      read_part(field, fields, scene);
    } else if (field.keyword() == Keyword::Replace && !field.is_damaged()) {
      read_replacement(field, fields, materials, scene);
    }
  }
  if (!fields.is_sound() || is_pending(fields.dependencies())) {
    return std::nullopt;
  }
  scene.pose = pose_of(scene.loaded->model, animation, time);
  scene.span = fields.block().span();
  scene.dependencies = fields.dependencies() & ~kPassedFromTime;
  return scene;
}

}  // namespace nr
