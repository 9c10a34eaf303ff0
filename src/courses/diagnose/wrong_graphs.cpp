#include "courses/diagnose/wrong_graphs.h"

#include <unordered_map>

#include "scene/graph/walk.h"

namespace nr {
namespace {

NodePtr with_each_group(const NodePtr& root, const std::function<void(Group&)>& change) {
  std::unordered_map<const Node*, NodePtr> copies;
  for (const Node* node : parts_bottom_up(*root, [](const Node& at) { return at.is_group(); })) {
    Group group = std::get<Group>(node->content());
    change(group);
    for (Child& child : group.children) {
      child.node = child.node->is_group() ? copies.at(child.node.get()) : child.node;
    }
    copies[node] =
        make_node(std::move(group), node->name(), node->span(), node->summary().dependencies);
  }
  return copies.at(root.get());
}

}  // namespace

NodePtr with_inverse_matrices(const NodePtr& root) {
  return with_each_group(root, [](Group& group) {
    group.parent_from_local = inverse(group.parent_from_local).value_or(group.parent_from_local);
  });
}

NodePtr with_inverse_indices(const NodePtr& root) {
  return with_each_group(root, [](Group& group) {
    for (Child& child : group.children) {
      const auto* phong = child.material ? std::get_if<Phong>(&child.material->look) : nullptr;
      if (phong != nullptr && phong->refraction_index != 1) {
        Phong inverted = *phong;
        inverted.refraction_index = 1 / phong->refraction_index;
        child.material = make_material(inverted);
      }
    }
  });
}

NodePtr with_nesting_reversed(const NodePtr& root) {
  constexpr std::size_t kMostVisits = 100'000;
  Group flat;
  std::vector<std::pair<Child, Affine>> pending{{{root, nullptr}, {}}};
  for (std::size_t visits = 0; !pending.empty(); ++visits) {
    const auto [own, matrix] = std::move(pending.back());
    pending.pop_back();
    if (visits > kMostVisits) {
      return root;
    }
    if (!own.node->is_group() || own.node->is_solid() || own.node->is_singular()) {
      flat.children.push_back(
          {make_node(Group{GroupKind::Transform, false, matrix, {own}}), nullptr});
      continue;
    }
    const std::span<const Child> children = own.node->children();
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      pending.push_back({{child->node, child->material ? child->material : own.material},
                         own.node->parent_from_local() * matrix});
    }
  }
  return make_node(std::move(flat));
}

}  // namespace nr
