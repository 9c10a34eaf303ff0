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
  constexpr std::int64_t kTrianglesInANode = 3;
  const auto* shape = std::get_if<Shape>(&content);
  const auto* mesh = std::get_if<MeshShape>(shape);
  const bool is_generated = mesh != nullptr && mesh->mesh->path.empty();
  count(label.span, 1 + (is_generated ? std::ssize(mesh->mesh->triangles) / kTrianglesInANode : 0));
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
