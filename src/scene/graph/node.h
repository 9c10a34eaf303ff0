// The scene graph: a DAG of immutable nodes, shared by reference.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/source.h"
#include "scene/camera.h"
#include "scene/graph/joint.h"
#include "scene/lights/background.h"
#include "scene/lights/light.h"
#include "scene/materials/material.h"
#include "scene/shapes/shape.h"

namespace nr {

class Node;

/// Shares a node. The count of owners lies in the node, so an edge takes 8 bytes for this.
class NodePtr {
 public:
  NodePtr() = default;
  NodePtr(std::nullptr_t) {}
  explicit NodePtr(const Node* node);
  NodePtr(const NodePtr& other) : NodePtr(other.node_) {}
  NodePtr(NodePtr&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  NodePtr& operator=(NodePtr other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~NodePtr() {
    if (node_ != nullptr) {
      release(node_);
    }
  }

  const Node* get() const { return node_; }
  const Node* operator->() const { return node_; }
  const Node& operator*() const { return *node_; }
  explicit operator bool() const { return node_ != nullptr; }
  bool operator==(const NodePtr&) const = default;
  bool is_only_owner() const;

 private:
  static void release(const Node* node);

  const Node* node_ = nullptr;
};

/// What something was computed from. The bits that are not named here stand for `Param`s.
using Dependencies = std::uint32_t;
constexpr Dependencies kDependsOnTime = 1;
constexpr Dependencies kDependsOnReference = 2;
/// It waits for a reference that is not resolved yet. No finished graph has this bit.
constexpr Dependencies kPending = 4;
/// Which named nodes there are may change with time.
constexpr Dependencies kNamesChange = 8;
/// A node records these bits for its own content, as well as for all that lies below it.
constexpr Dependencies kOwnBits = kDependsOnTime | kDependsOnReference | kPending;

/// Returns a name's bits in a Bloom filter.
std::uint64_t name_bits(std::string_view name);

/// What must be worked out again when a `Reach` turns joints below a node. The language defines it.
struct Rig;

/// An edge. Materials stand on edges so that one subgraph can be drawn in many of them.
struct Child {
  NodePtr node;
  MaterialPtr material;  ///< This is null where the child takes the material from above.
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
  AreaLight,
  Text,
  Curve,  ///< The capsules along a curve or a polyline.
  Union,
  Intersection,
  Difference,
  Static,  ///< Many siblings that stand still among others that move. They outlive the frame as
           ///< one.
  /// Stands for a node that may or may not be made, or marks the frame of a reference. Only the
  /// graph of a pass that has references to resolve holds one.
  Placeholder,
  Instance,  ///< Its one child is a Definition.
  /// The only kind of node that may have several parents; but a definition that a `Reach` has
  /// posed shares with its original all that the pose left alone.
  Definition,
};

constexpr bool is_solid(GroupKind kind) {
  return kind >= GroupKind::Union && kind <= GroupKind::Difference;
}

/// Whether a user wrote it as one thing, and so does not look at its children.
constexpr bool is_compound(GroupKind kind) {
  return kind >= GroupKind::AreaLight && kind <= GroupKind::Curve;
}

struct Group {
  GroupKind kind = GroupKind::Group;
  bool is_singular = false;  ///< The matrix is singular just now, so nothing below is drawn.
  Affine parent_from_local;
  std::vector<Child> children;
  std::shared_ptr<const std::vector<JointAxis>> axes = nullptr;  ///< A Joint's, or a posed bone's.
  std::shared_ptr<const Rig> rig = nullptr;
};

/// What a node is made from. A node itself stores it more compactly.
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
  bool has_solids = false;
  SeeThrough see_through;      ///< This covers every material here.
  bool has_unpainted = false;  ///< Some shape here takes its material from above.
};

/// A million written-out shapes are two million nodes, so each kind of node takes only the room
/// that it needs, and what few nodes have lies apart. Two leaves may share one `Shape`, so its
/// address does not tell them apart.
class Node {
 public:
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  /// Returns a copy, from which a changed node can be made.
  Content content() const;
  /// Returns null unless the node is a leaf of this kind: a Shape, Light, Camera or Background.
  template <class Value>
  const Value* leaf() const;
  const Shape* shape() const { return leaf<Shape>(); }
  bool is_group() const { return type_ == 0; }
  /// A leaf's kind is `Group`.
  GroupKind group_kind() const { return static_cast<GroupKind>(group_kind_); }
  bool is(GroupKind kind) const { return is_group() && group_kind() == kind; }
  bool is_solid() const { return is_group() && nr::is_solid(group_kind()); }
  std::span<const Child> children() const;
  /// Returns the identity for all but a group.
  Affine parent_from_local() const;
  bool is_singular() const { return is_singular_; }
  /// Only a Joint has these, and a bone that a `Reach` has turned. They act last in its matrix.
  std::span<const JointAxis> axes() const {
    return has_details_ && details_->axes ? *details_->axes : std::span<const JointAxis>();
  }
  const Rig* rig() const { return has_details_ ? details_->rig.get() : nullptr; }

  const std::string& name() const;
  /// Whether it adds to a path. A definition does not: its instance does.
  bool is_named() const { return !name().empty() && !is(GroupKind::Definition); }
  Span span() const { return {file(), offset_, length_}; }
  Summary summary() const;
  /// Returns those of `kOwnBits` that its own content was computed from.
  Dependencies own_dependencies() const { return own_dependencies_; }
  /// Returns a Bloom filter of its own name and all those below it, made of their `name_bits`.
  std::uint64_t name_filter() const;

 protected:
  Node() = default;
  ~Node() = default;

 private:
  friend NodePtr;
  friend NodePtr make_node(Content content, std::string_view name, Span span,
                           Dependencies dependencies);
  friend NodePtr make_twin(const NodePtr& original, Span span, Dependencies dependencies);

  struct Details {
    const SourceFile* file = nullptr;
    std::string name;
    std::shared_ptr<const std::vector<JointAxis>> axes;
    std::shared_ptr<const Rig> rig;
  };
  struct Inner;
  struct Slim;
  template <class Value>
  struct Leaf;

  static Node* new_group(Group& group, Summary& summary);
  const SourceFile* file() const {
    const Node& own = is_twin_ ? *original_ : *this;
    return own.has_details_ ? own.details_->file : own.file_;
  }
  void describe(const Span& span, const Summary& summary, Dependencies own);
  void destroy() const;

  mutable std::atomic<std::uint32_t> owners_ = 0;
  Dependencies dependencies_ = 0;
  union {
    const SourceFile* file_ = nullptr;
    const Details* details_;  ///< The node owns this, if `has_details_`.
    const Node* original_;    ///< The node is one of this leaf's owners, if `is_twin_`.
  };
  std::uint32_t offset_ = 0;
  std::uint8_t length_ : 7 = 0;  ///< A node's span is a keyword, which is short.
  bool has_solids_ : 1 = false;  ///< This belongs with the flags below.
  std::uint8_t type_ : 3 = 0;    ///< This is the index of its `Content`.
  std::uint8_t group_kind_ : 5 = 0;
  bool is_singular_ : 1 = false;
  bool has_details_ : 1 = false;
  bool is_twin_ : 1 = false;  ///< It is a bare `Node`, with its original's shape and file.
  bool is_slim_ : 1 = false;  ///< It is a `Slim`, where other groups are an `Inner`.
  // These are the flags of its `Summary`.
  bool has_camera_ : 1 = false;
  bool has_background_ : 1 = false;
  bool has_names_ : 1 = false;
  bool has_definitions_ : 1 = false;
  bool has_unpainted_ : 1 = false;
  bool transmits_ : 1 = false;
  bool has_holes_ : 1 = false;
  bool is_one_sided_ : 1 = false;
  bool is_shadowless_ : 1 = false;
  std::uint8_t own_dependencies_ : 3 = 0;
};

struct Node::Inner final : Node {
  double primitives = 0;
  double lights = 0;
  std::uint64_t names_below = 0;
  Vector translation;
  std::unique_ptr<const std::array<Vector, 3>> rows;  ///< This is null if it only translates.
  std::variant<Child, std::vector<Child>> edges;
};

/// A group that at most translates its one child. That child is not slim, and holds the counts.
struct Node::Slim final : Node {
  Vector translation;
  Child child;
};

template <class Value>
struct Node::Leaf final : Node {
  explicit Leaf(Value own) : value(std::move(own)) {}
  Value value;
};

template <class Value, std::size_t kIndex = 0>
constexpr std::size_t content_index() {
  if constexpr (std::is_same_v<Value, std::variant_alternative_t<kIndex, Content>>) {
    return kIndex;
  } else {
    return content_index<Value, kIndex + 1>();
  }
}

template <class Value>
const Value* Node::leaf() const {
  if (type_ != content_index<Value>()) {
    return nullptr;
  }
  return &static_cast<const Leaf<Value>*>(is_twin_ ? original_ : this)->value;
}

inline std::span<const Child> Node::children() const {
  if (!is_group()) {
    return {};
  }
  if (is_slim_) {
    return {&static_cast<const Slim*>(this)->child, 1};
  }
  const auto& edges = static_cast<const Inner*>(this)->edges;
  const auto* only = std::get_if<Child>(&edges);
  return only != nullptr ? std::span(only, 1) : std::span(*std::get_if<1>(&edges));
}

inline Summary Node::summary() const {
  const Node& counted = is_slim_ ? *static_cast<const Slim*>(this)->child.node : *this;
  Summary summary{0,
                  counted.leaf<Light>() != nullptr ? 1.0 : 0.0,
                  dependencies_,
                  has_camera_,
                  has_background_,
                  has_names_,
                  has_definitions_,
                  has_solids_,
                  {transmits_, has_holes_, is_one_sided_, is_shadowless_},
                  has_unpainted_};
  if (counted.is_group()) {
    summary.primitives = static_cast<const Inner&>(counted).primitives;
    summary.lights = static_cast<const Inner&>(counted).lights;
  } else if (const Shape* own = counted.shape()) {
    const auto* mesh = std::get_if<MeshShape>(own);
    summary.primitives = mesh != nullptr ? static_cast<double>(mesh->mesh->triangles.size()) : 1;
  }
  return summary;
}

inline NodePtr::NodePtr(const Node* node) : node_(node) {
  if (node != nullptr) {
    node->owners_.fetch_add(1, std::memory_order_relaxed);
  }
}

/// `dependencies` is what the node's own content was computed from. Code that reads a user's scene
/// calls this through the `SceneBuilder`.
NodePtr make_node(Content content, std::string_view name = {}, Span span = {},
                  Dependencies dependencies = 0);

/// Returns a node with the name and the place of `original`, whose content has been changed by
/// what depends on `more`.
NodePtr remade(const Node& original, Group changed, Dependencies more = 0);

/// Returns an unnamed leaf that shares the shape of `original`, which is no twin itself and was
/// written in the same file.
NodePtr make_twin(const NodePtr& original, Span span, Dependencies dependencies);

/// Returns its keyword in a scene file.
std::string_view kind_of(const Node& node);
std::string_view kind_of(GroupKind kind);

}  // namespace nr
