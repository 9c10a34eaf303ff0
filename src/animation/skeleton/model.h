// A hierarchy from a modelling tool, with its meshes, skins and animations, as plain values.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "animation/keys/keys.h"
#include "scene/camera.h"
#include "scene/lights/light.h"
#include "scene/shapes/shape.h"

namespace nr {

/// A morph target is what a weight of 1 adds to each vertex. Either list may be empty.
struct MorphTarget {
  std::vector<Vector> positions;
  std::vector<Vector> normals;
};

struct Influence {
  std::uint32_t joint = 0;  ///< The index is among a skin's joints.
  double weight = 0;
};

/// A part is the triangles of one material.
struct ModelPart {
  std::shared_ptr<const Mesh> mesh;  ///< The mesh has no normals, or one for each position.
  MaterialPtr material;              ///< The material is null if the file gives none.
  std::vector<MorphTarget> targets;
  /// Every position has the same number of influences, whose weights add up to 1 or 0.
  std::vector<Influence> influences;
  std::optional<Shape> primitive =
      std::nullopt;  ///< This stands in for a mesh, which is then empty.
};

struct Skin {
  std::vector<std::size_t> joints;      ///< Each joint is the index of a node.
  std::vector<Affine> joint_from_mesh;  ///< Each joint has its inverse bind matrix.
};

/// A state is what an animation can change of a node.
struct NodeState {
  KeyPlace place;
  std::vector<double> weights;  ///< Each morph target has a weight; a missing one is 0.
};

struct ModelNode {
  std::string name;
  std::vector<std::size_t> children;
  NodeState rest;
  std::optional<Affine> matrix;  ///< A matrix overrides the state's place.
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> skin;
  std::optional<std::vector<Affine>> instances;  ///< The mesh is drawn under each of these.
  std::optional<Camera> camera;
  std::optional<Light> light;
};

enum class Property { Translation, Rotation, Scale, Weights };

/// A channel is one property of one node over time. It holds its end values outside its own keys.
struct ModelChannel {
  std::size_t node = 0;
  Property property = Property::Translation;
  /// Smooth is a Hermite spline, with a slope before each key's value and another after it.
  Timeline timeline;
  std::size_t width = 0;  ///< One value has this many numbers.
  std::vector<double> numbers;
};

struct ModelAnimation {
  std::string name;
  std::vector<ModelChannel> channels;
  double duration = 0;  ///< The duration is in seconds.
};

/// Every index in a model is in range, and no node lies below itself. Only a model with no skins
/// may have a node with several parents.
struct Model {
  std::filesystem::path path;
  std::vector<ModelNode> nodes;
  std::vector<std::size_t> top_down;  ///< This lists every node after its parents.
  std::vector<std::size_t> roots;     ///< Only the trees under these nodes are drawn.
  std::vector<std::vector<ModelPart>> meshes;
  std::vector<Skin> skins;
  std::vector<ModelAnimation> animations;
  ModelAnimation all_animations;  ///< This joins the animations that move different nodes.
  bool plays_by_itself = false;   ///< Its motion follows time with no `animation` asked for.
};

}  // namespace nr
