// The public library is handles to the states here. `leaves.h` reads shapes, lights and materials,
// `freeze.h` turns a graph that may still change into the scene's immutable one, and
// `scene_state.h` keeps the latest of those, with its BVHs.
#pragma once

#include <atomic>
#include <variant>

#include "api/leaves.h"
#include "api/materials.h"
#include "image/picture.h"
#include "nestray/scene.h"

namespace nestray {

struct Material::State {
  std::unique_ptr<const nr::FromCode<nr::MaterialPtr>> made;
};

struct Picture::State {
  nr::Picture picture;
};

namespace detail {

struct Edge {
  Node node;
  std::optional<Material> material;
};

/// A frozen scene hands its flag to each of its groups, and an edit to any of them lowers it.
using IsCurrent = std::shared_ptr<std::atomic<bool>>;

/// A group that is made in code, and may still change.
struct Branch {
  nr::GroupKind kind = nr::GroupKind::Group;
  nr::Affine parent_from_local = {};
  std::vector<Edge> edges = {};
  mutable std::vector<IsCurrent> watchers = {};
};

using CodeLeaf = std::unique_ptr<const nr::FromCode<nr::NodePtr>>;

/// A node of an evaluated scene. It points into what keeps that scene and its text alive.
using Finished = std::shared_ptr<const nr::Node>;

}  // namespace detail

struct Node::State {
  std::string name;
  std::variant<detail::Branch, detail::CodeLeaf, detail::Finished> content;
  bool has_had_parent = false;

  ~State();
};

struct detail::Access {
  using NodeState = Node::State;

  static NodeState& state(const Node& node) { return *node.state_; }
  static const auto& made(const Material& material) { return *material.state_->made; }
  static const nr::Picture& pixels(const Picture& picture) { return picture.state_->picture; }

  /// `owner` keeps `node` alive.
  static Node finished(const std::shared_ptr<const void>& owner, const nr::Node& node) {
    const auto state = std::make_shared<NodeState>();
    state->name = node.name();
    state->content = Finished(owner, &node);
    return Node(state);
  }
  static Picture picture(nr::Picture pixels) {
    return Picture(std::make_shared<const Picture::State>(Picture::State{std::move(pixels)}));
  }
};

}  // namespace nestray
