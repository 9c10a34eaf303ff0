// Reads glTF's nodes, their instances, and the trees that they form.

#include "formats/gltf/accessor.h"
#include "formats/gltf/parts.h"

namespace nr {
namespace {

Quaternion gltf_turn(std::span<const double> q) {
  const double size = std::hypot(std::hypot(q[0], q[1]), std::hypot(q[2], q[3]));
  return size > 0 ? Quaternion{q[0] / size, q[1] / size, q[2] / size, q[3] / size} : Quaternion{};
}

void read_place(const tinygltf::Node& source, const GltfDocument& document,
                const std::string& where, ModelNode& node) {
  const auto has = [&](const std::vector<double>& numbers, std::size_t count, const char* name) {
    if (!numbers.empty() && numbers.size() != count) {
      document.refuse(where,
                      fmt::format("has a {} of {} numbers, not {}", name, numbers.size(), count));
    }
    return !numbers.empty();
  };
  if (has(source.matrix, 16, "matrix")) {
    node.matrix = gltf_matrix(source.matrix);
  }
  if (has(source.translation, 3, "translation")) {
    node.rest.place.translation = {source.translation[0], source.translation[1],
                                   source.translation[2]};
  }
  if (has(source.rotation, 4, "rotation")) {
    node.rest.place.rotation = gltf_turn(source.rotation);
  }
  if (has(source.scale, 3, "scale")) {
    node.rest.place.scale = {source.scale[0], source.scale[1], source.scale[2]};
  }
}

std::optional<std::vector<Affine>> read_instances(const tinygltf::Node& source,
                                                  GltfDocument& document,
                                                  const std::string& where) {
  const tinygltf::Value& attributes =
      extension_member(source.extensions, "EXT_mesh_gpu_instancing", "attributes");
  std::optional<std::size_t> count;
  const auto read = [&](const std::string& name, std::size_t width) -> std::optional<Accessed> {
    if (!attributes.Has(name)) {
      return std::nullopt;
    }
    Accessed accessed = read_accessor(document, index_from(attributes.Get(name)),
                                      {width, width, count}, where + "'s " + name);
    count = accessed.count;
    return accessed;
  };
  const std::optional<Accessed> moves = read("TRANSLATION", 3);
  const std::optional<Accessed> turns = read("ROTATION", 4);
  const std::optional<Accessed> scales = read("SCALE", 3);
  if (!count) {
    return std::nullopt;
  }
  document.count_numbers(12 * static_cast<double>(*count), where);
  std::vector<Affine> instances;
  for (std::size_t i = 0; i < *count; ++i) {
    instances.push_back(matrix_of(
        KeyPlace{moves ? moves->vector(i) : Vector{},
                 turns ? gltf_turn(std::span(turns->numbers).subspan(4 * i)) : Quaternion{},
                 scales ? scales->vector(i) : Vector{1, 1, 1}}));
  }
  return instances;
}

void check_joints(const std::vector<ModelPart>& mesh, const Skin& skin,
                  const GltfDocument& document, const std::string& where) {
  const std::string joints = where + "'s mesh";
  for (const ModelPart& part : mesh) {
    for (const Influence& influence : part.influences) {
      checked_index(document, influence.joint, skin.joints.size(), "joints in its skin", joints);
    }
  }
}

ModelNode read_node(std::size_t index, GltfDocument& document, const Model& model) {
  const tinygltf::Model& parsed = document.parsed();
  const tinygltf::Node& source = parsed.nodes[index];
  const std::string where = gltf_place("nodes", index);
  ModelNode node;
  node.name = source.name.empty() ? fmt::format("node{}", index) : source.name;
  read_place(source, document, where, node);
  for (const int child : source.children) {
    node.children.push_back(document.index_in(parsed.nodes, "nodes", child, where));
  }
  if (source.mesh == -1) {
    return node;
  }
  node.mesh = document.index_in(parsed.meshes, "meshes", source.mesh, where);
  node.rest.weights = source.weights.empty() ? parsed.meshes[*node.mesh].weights : source.weights;
  node.instances = read_instances(source, document, where);
  if (source.skin != -1) {
    node.skin = document.index_in(parsed.skins, "skins", source.skin, where);
    check_joints(model.meshes[*node.mesh], model.skins[*node.skin], document, where);
  }
  return node;
}

/// Returns the nodes that have no parent.
std::vector<std::size_t> order_top_down(const GltfDocument& document, Model& model) {
  std::vector<bool> has_parent(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    for (const std::size_t child : node.children) {
      if (has_parent[child]) {
        document.refuse(gltf_place("nodes", child), "has two parents, and in glTF a node has one");
      }
      has_parent[child] = true;
    }
  }
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    if (!has_parent[i]) {
      model.top_down.push_back(i);
    }
  }
  std::vector<std::size_t> tops = model.top_down;
  for (std::size_t next = 0; next < model.top_down.size(); ++next) {
    const std::vector<std::size_t>& children = model.nodes[model.top_down[next]].children;
    has_parent[model.top_down[next]] = false;
    model.top_down.insert(model.top_down.end(), children.begin(), children.end());
  }
  if (const auto left = std::find(has_parent.begin(), has_parent.end(), true);
      left != has_parent.end()) {
    document.refuse(gltf_place("nodes", static_cast<std::size_t>(left - has_parent.begin())),
                    "is in or below a cycle of children");
  }
  return tops;
}

std::vector<std::size_t> roots_of_scene(const GltfDocument& document,
                                        const std::vector<std::size_t>& tops) {
  const tinygltf::Model& parsed = document.parsed();
  const std::size_t index = document.index_in(
      parsed.scenes, "scenes", parsed.defaultScene == -1 ? 0 : parsed.defaultScene, "'scene'");
  const std::string where = gltf_place("scenes", index);
  std::set<std::size_t> unused(tops.begin(), tops.end());
  std::vector<std::size_t> roots;
  for (const int root : parsed.scenes[index].nodes) {
    roots.push_back(document.index_in(parsed.nodes, "nodes", root, where));
    if (unused.erase(roots.back()) == 0) {
      document.refuse(where, fmt::format("lists nodes[{}], which it already holds", root));
    }
  }
  return roots;
}

}  // namespace

void read_gltf_nodes(GltfDocument& document, Model& model) {
  for (std::size_t i = 0; i < document.parsed().nodes.size(); ++i) {
    model.nodes.push_back(read_node(i, document, model));
  }
  const std::vector<std::size_t> tops = order_top_down(document, model);
  model.roots = document.parsed().scenes.empty() ? tops : roots_of_scene(document, tops);
}

}  // namespace nr
