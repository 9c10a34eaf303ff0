#include "scene/graph/node.h"

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "base/system/slot_pool.h"

namespace nr {
namespace {

void summarise(const Group& group, Summary& summary) {
  for (const Child& child : group.children) {
    const Summary& below = child.node->summary();
    summary.primitives += below.primitives;
    summary.lights += below.lights;
    summary.dependencies |= below.dependencies;
    summary.has_camera |= below.has_camera;
    summary.has_background |= below.has_background;
    summary.has_names |= below.has_names;
    summary.has_definitions |= below.has_definitions;
    summary.see_through.include(below.see_through);
    summary.see_through.include(child.material ? child.material->see_through : SeeThrough{});
    summary.has_unpainted |= below.has_unpainted && !child.material;
  }
}

void summarise(const Shape& shape, Summary& summary) {
  const auto* mesh = std::get_if<MeshShape>(&shape);
  summary.primitives = mesh != nullptr ? static_cast<double>(mesh->mesh->triangles.size()) : 1;
  summary.has_unpainted = true;
  if (mesh != nullptr && mesh->uses_materials) {
    for (const MaterialPtr& material : mesh->mesh->materials) {
      summary.see_through.include(material ? material->see_through : SeeThrough{});
    }
  }
}

std::string_view kind_of(const Group& group) {
  switch (group.kind) {
    case GroupKind::Group:
      return "Group";
    case GroupKind::Transform:
      return "Transform";
    case GroupKind::Lights:
      return "Lights";
    case GroupKind::Node:
      return "Node";
    case GroupKind::Repeat:
      return "Repeat";
    case GroupKind::Joint:
      return "Joint";
    case GroupKind::Skeleton:
      return "Skeleton";
    case GroupKind::Bone:
      return "Bone";
    case GroupKind::Model:
      return "Model";
    case GroupKind::Static:
      return "Still";
    case GroupKind::Instance:
      return "Instance";
    case GroupKind::Definition:
      return "Define";
  }
  return "";
}

std::string_view kind_of(const Background& /*background*/) {
  return "Background";
}

}  // namespace

Node::Node(Content content, std::string name, Span span, Dependencies dependencies)
    : content_(std::move(content)), name_(std::move(name)), span_(span) {
  summary_.dependencies = dependencies;
  summary_.has_names = is_named();
  summary_.has_definitions = is(GroupKind::Definition);
  std::visit(Overloaded{
                 [&](const Group& group) { summarise(group, summary_); },
                 [&](const Shape& shape) { summarise(shape, summary_); },
                 [&](const Light&) { summary_.lights = 1; },
                 [&](const Camera&) { summary_.has_camera = true; },
                 [&](const Background&) { summary_.has_background = true; },
             },
             content_);
}

// Letting each node destroy its children would take call stack in proportion to the depth. So the
// outermost destructor releases them all, from a list that the inner ones add to.
Node::~Node() {
  thread_local std::vector<std::vector<Child>>* waiting = nullptr;
  auto* own = std::get_if<Group>(&content_);
  if (own == nullptr) {
    return;
  }
  if (waiting != nullptr) {
    waiting->push_back(std::move(own->children));
    return;
  }
  std::vector<std::vector<Child>> lists;
  waiting = &lists;
  own->children.clear();
  while (!lists.empty()) {
    const std::vector<Child> released = std::move(lists.back());
    lists.pop_back();
  }
  waiting = nullptr;
}

std::span<const Child> Node::children() const {
  return group() != nullptr ? std::span(group()->children) : std::span<const Child>();
}

const Affine& Node::parent_from_local() const {
  static constexpr Affine kIdentity;
  return group() != nullptr ? group()->parent_from_local : kIdentity;
}

NodePtr make_node(Content content, std::string_view name, Span span, Dependencies dependencies) {
  return std::allocate_shared<Node>(SlotAllocator<Node>(), std::move(content), std::string(name),
                                    span, dependencies);
}

std::string_view kind_of(const Node& node) {
  return std::visit([](const auto& content) { return kind_of(content); }, node.content());
}

}  // namespace nr
