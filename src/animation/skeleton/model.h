// A hierarchy from a modelling tool, with its meshes, skins and animations, as plain values.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "animation/keys/keys.h"
#include "scene/camera.h"
#include "scene/lights/light.h"
#include "scene/shapes/mesh.h"

namespace nr {

/// What a weight of 1 adds to each vertex. Either list may be empty.
struct MorphTarget {
  std::vector<Vector> positions;
  std::vector<Vector> normals;
};

struct Influence {
  std::uint32_t joint = 0;  ///< Among a skin's.
  double weight = 0;
};

/// The triangles of one material.
struct ModelPart {
  std::shared_ptr<const Mesh> mesh;  ///< Its normals, if any, are one for each position.
  MaterialPtr material;              ///< Null if the file gives none.
  std::vector<MorphTarget> targets;
  std::vector<Influence> influences;  ///< As many for each position. Its weights add up to 1, or 0.
};

struct Skin {
  std::vector<std::size_t> joints;      ///< Nodes.
  std::vector<Affine> joint_from_mesh;  ///< One for each joint.
};

/// What an animation can change of a node.
struct NodeState {
  KeyPlace place;
  std::vector<double> weights;  ///< Of morph targets; a missing one is 0.
};

struct ModelNode {
  std::string name;
  std::vector<std::size_t> children;
  NodeState rest;
  std::optional<Affine> matrix;  ///< In place of the state's place.
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> skin;
  std::optional<std::vector<Affine>> instances;  ///< The mesh is drawn under each of these.
  std::optional<Camera> camera;
  std::optional<Light> light;
};

enum class Property { Translation, Rotation, Scale, Weights };

/// One property of one node over time. It holds its end values outside its own keys.
struct ModelChannel {
  std::size_t node = 0;
  Property property = Property::Translation;
  /// Smooth is a Hermite spline, with a slope before each key's value and another after it.
  Timeline timeline;
  std::size_t width = 0;  ///< Numbers in one value.
  std::vector<double> numbers;
};

struct ModelAnimation {
  std::string name;
  std::vector<ModelChannel> channels;
  double duration = 0;  ///< Seconds.
};

/// Every index in it is in range, and its nodes form trees.
struct Model {
  std::filesystem::path path;
  std::vector<ModelNode> nodes;
  std::vector<std::size_t> top_down;  ///< Every node, after its parent.
  std::vector<std::size_t> roots;     ///< Those that are drawn.
  std::vector<std::vector<ModelPart>> meshes;
  std::vector<Skin> skins;
  std::vector<ModelAnimation> animations;
  ModelAnimation all_animations;  ///< Those that move different nodes, as one.
};

}  // namespace nr
