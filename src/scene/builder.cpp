#include "scene/builder.h"

#include <fmt/format.h>

#include <cassert>

#include "scene/graph/walk.h"

namespace nr {
namespace {

/// Equal bytes mean equal shapes of one kind. A shape that owns memory gives none.
std::string_view bytes_of(const Shape& shape) {
  return std::visit(
      []<class Kind>(const Kind& own) {
        return std::string_view(reinterpret_cast<const char*>(&own),
                                std::is_trivially_copyable_v<Kind> ? sizeof own : 0);
      },
      shape);
}

}  // namespace

NodePtr SceneBuilder::add(Content content, const NodeLabel& label) {
  const auto* shape = std::get_if<Shape>(&content);
  const auto* mesh = std::get_if<MeshShape>(shape);
  count(label.span, 1);
  if (mesh != nullptr && mesh->mesh->path.empty()) {
    count_triangles(label.span, std::ssize(mesh->mesh->triangles));
  }
  if (const auto* group = std::get_if<Group>(&content); group != nullptr && is_solid(group->kind)) {
    return add_solid(std::move(content), label);
  }
  const std::string_view bytes = shape != nullptr && label.name.empty() ? bytes_of(*shape) : "";
  if (bytes.empty()) {
    return make_node(std::move(content), label.name, label.span, label.dependencies);
  }
  NodePtr& recent = recent_shapes_[std::hash<std::string_view>()(bytes) % recent_shapes_.size()];
  if (recent && recent->span().file == label.span.file &&
      recent->shape()->index() == shape->index() && bytes_of(*recent->shape()) == bytes) {
    return make_twin(recent, label.span, label.dependencies);
  }
  return recent = make_node(std::move(content), {}, label.span, label.dependencies);
}

NodePtr SceneBuilder::add_solid(Content content, const NodeLabel& label) {
  NodePtr solid = make_node(std::move(content), label.name, label.span, label.dependencies);
  if (const Node* open = open_shapes_.first_in(*solid)) {
    const Shape& shape = *open->shape();
    std::string_view advice = "use a thin Box or Cylinder, or move it out of the solid";
    if (std::holds_alternative<MeshShape>(shape)) {
      advice =
          "it has a hole, or faces that run opposite ways round; close it, or move it out. A Model "
          "has one mesh for each group and material, while a TriangleMesh reads an OBJ file as one";
    } else if (std::holds_alternative<Cone>(shape)) {
      advice = "leave out 'caps off'";
    }
    const std::string place =
        label.span.file != nullptr
            ? fmt::format(" at {}:{}", label.span.file->path().filename().string(),
                          label.span.line())
            : "";
    refuse_(open->span(),
            fmt::format("this {}{} is open, so it has no inside for the {}{}; {}", kind_of(shape),
                        open->is_named() ? " " + quote(open->name()) : "", kind_of(*solid), place,
                        advice));
  }
  return solid;
}

NodePtr SceneBuilder::add_group(GroupKind kind, const Affine& parent_from_local,
                                std::vector<Child> children, const NodeLabel& label) {
  const bool is_invertible = is_finite(parent_from_local.translation) &&
                             !is_singular(parent_from_local) && inverse(parent_from_local);
  return add(Group{kind, !is_invertible, parent_from_local, std::move(children)}, label);
}

NodePtr SceneBuilder::add_instance(NodePtr definition, const NodeLabel& label) {
  assert(definition->is(GroupKind::Definition));
  return add(Group{GroupKind::Instance, false, {}, {{std::move(definition), nullptr}}}, label);
}

void SceneBuilder::count(const Span& span, std::int64_t nodes) {
  nodes_made_ += nodes;
  if (nodes_made_ > most_nodes_) {
    refuse_(span, "this scene has more nodes in memory than " + limit_text(Limit::Nodes) +
                      "; make what is repeated a Define, whose instances share one copy");
  }
}

void SceneBuilder::finish(const Node& root) const {
  if (exceeds(root.summary().lights, Limit::Lights)) {
    const Node& light =
        first_leaf(root, [](const Child& at) { return at.node->summary().lights > 0; });
    refuse_(light.span(),
            fmt::format("this scene has {}, past {}; a light shines once for each instance, so use "
                        "emissiveColor for those that only need to glow",
                        counted(root.summary().lights, "light"), limit_text(Limit::Lights)));
  }
}

}  // namespace nr
