// What the public handles point to.
#pragma once

#include <variant>

#include "api/snippet.h"
#include "image/picture.h"
#include "nestray/scene.h"

namespace nestray {

struct Material::State {
  explicit State(const Phong& phong) : snippet(phong) {}
  nr::Snippet snippet;
};

struct Picture::State {
  nr::Picture picture;
};

namespace detail {

struct Edge {
  Node node;
  std::optional<Material> material;
};

/// A group that is made in code, and may still change.
struct Branch {
  bool is_transform = false;
  nr::Affine parent_from_local = {};
  std::vector<Edge> edges = {};
};

/// A node of an evaluated scene. It points into what keeps that scene and its text alive.
using Finished = std::shared_ptr<const nr::Node>;

}  // namespace detail

struct Node::State {
  std::string name;
  std::variant<detail::Branch, std::unique_ptr<const nr::Snippet>, detail::Finished> content;
  bool has_had_parent = false;

  ~State();
};

struct detail::Access {
  using NodeState = Node::State;

  static NodeState& state(const Node& node) { return *node.state_; }
  static const nr::Snippet& snippet(const Material& material) { return material.state_->snippet; }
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

/// It rises whenever any node changes.
std::uint64_t edit_count();

}  // namespace nestray
