// The scene graph: a DAG of immutable nodes, shared by reference.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "base/source.h"
#include "image/cube_map.h"
#include "scene/camera.h"
#include "scene/graph/joint.h"
#include "scene/lights/background.h"
#include "scene/lights/light.h"
#include "scene/materials/material.h"
#include "scene/shapes/shape.h"

namespace nr {

class Node;
using NodePtr = std::shared_ptr<const Node>;

/// The inputs that something was computed from: one bit for `time`, and the rest for `Param`s.
using Dependencies = std::uint32_t;
constexpr Dependencies kDependsOnTime = 1;

/// An edge. Materials stand on edges so that one subgraph can be drawn in many of them.
struct Child {
  NodePtr node;
  MaterialPtr material;  ///< Null where the child takes the material from above.
};

enum class GroupKind : std::uint8_t {
  Group,
  Transform,
  Lights,
  Node,  ///< Its own Transform and components may stand anywhere in it.
  Repeat,
  Joint,
  Skeleton,
  Bone,
  Model,
  Static,    ///< Many siblings that stand still among others that move. They outlive the frame as
             ///< one.
  Instance,  ///< Its one child is a Definition.
  /// The only kind of node that may have several parents; but a definition that a `Reach` has
  /// posed shares with its original all that the pose left alone.
  Definition,
};

struct Group {
  GroupKind kind = GroupKind::Group;
  bool is_singular = false;  ///< The matrix is singular just now, so nothing below is drawn.
  Affine parent_from_local;
  std::vector<Child> children;
  std::shared_ptr<const std::vector<JointAxis>> axes = nullptr;  ///< A Joint's.
};

using Content = std::variant<Group, Shape, Light, Camera, Background>;

/// What stands at or below a node, so that a search can skip a subgraph of any size.
struct Summary {
  // As if every instance were a copy, which can pass any integer's range.
  double primitives = 0;
  double lights = 0;
  Dependencies dependencies = 0;
  bool has_camera = false;
  bool has_background = false;
  bool has_names = false;
  bool has_definitions = false;
  SeeThrough see_through;      ///< Of any material here.
  bool has_unpainted = false;  ///< Some shape here takes its material from above.
};

class Node {
 public:
  /// `dependencies` is what the node's own content was computed from.
  Node(Content content, std::string name, Span span, Dependencies dependencies);
  ~Node();
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  const Content& content() const { return content_; }
  const Group* group() const { return std::get_if<Group>(&content_); }
  const Shape* shape() const { return std::get_if<Shape>(&content_); }
  std::span<const Child> children() const;
  /// The identity for all but a group.
  const Affine& parent_from_local() const;

  const std::string& name() const { return name_; }
  const Span& span() const { return span_; }
  const Summary& summary() const { return summary_; }

  bool is(GroupKind kind) const { return group() != nullptr && group()->kind == kind; }
  bool is_singular() const { return group() != nullptr && group()->is_singular; }
  /// Whether it adds to a path. A definition does not: its instance does.
  bool is_named() const { return !name_.empty() && !is(GroupKind::Definition); }

 private:
  Content content_;
  std::string name_;
  Span span_;
  Summary summary_;
};

NodePtr make_node(Content content, std::string_view name = {}, Span span = {},
                  Dependencies dependencies = 0);

/// Its keyword in a scene file.
std::string_view kind_of(const Node& node);

}  // namespace nr
