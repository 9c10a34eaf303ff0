// The scene graph. A node is a handle: its copies are the same node, which lives while any does.
// One node may be added under many parents, and is then held in memory once.
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "nestray/leaves.h"
#include "nestray/material.h"

namespace nestray {

class NESTRAY_API Node {
 public:
  /// A shape, a light, a camera or a background. A name may not hold `/`, `[` or `]`.
  Node(const Leaf& leaf, std::string name = {});
  template <class Kind>
  requires std::convertible_to<Kind, Leaf> Node(const Kind& leaf) : Node(Leaf(leaf)) {}

  std::string name() const;
  /// Its word in the scene language, such as "Transform" or "Sphere".
  std::string kind() const;
  /// Its parent's frame from its own.
  Matrix matrix() const;
  std::vector<Node> children() const;

  /// Whether they are one node.
  bool operator==(const Node& other) const;

 protected:
  friend detail::Access;
  struct State;
  explicit Node(std::shared_ptr<State> state);
  std::shared_ptr<State> state_;
};

class NESTRAY_API Group : public Node {
 public:
  explicit Group(std::string name = {});

  /// The material paints whatever below the child has none of its own. It throws, and changes
  /// nothing, if the child is this group or holds it.
  Group& add(const Node& child, const std::optional<Material>& material = {});
  /// Every use of it as a child of this group. Returns how many there were.
  std::size_t remove(const Node& child);
};

// These are solids, as in a file. Their children are closed shapes, planes, and groups of those.
class NESTRAY_API Union : public Group {
 public:
  explicit Union(std::string name = {});
};

class NESTRAY_API Intersection : public Group {
 public:
  explicit Intersection(std::string name = {});
};

/// It cuts all later children from the first.
class NESTRAY_API Difference : public Group {
 public:
  explicit Difference(std::string name = {});
};

/// As in a file, the step called last acts on the children first. One that flattens space hides
/// them.
class NESTRAY_API Transform : public Group {
 public:
  explicit Transform(std::string name = {});

  Transform& translate(Vec3 offset);
  Transform& scale(Vec3 factors);
  Transform& scale(double factor);
  Transform& rotate_x(double degrees);
  Transform& rotate_y(double degrees);
  Transform& rotate_z(double degrees);
  Transform& rotate(Vec3 axis, double degrees);
  /// Its last row must be 0 0 0 1.
  Transform& multiply(const Matrix& matrix);
  /// Takes back every step.
  Transform& reset();
};

}  // namespace nestray
