#include "formats/obj/obj_model.h"

#include <map>
#include <unordered_map>

namespace nr {
namespace {

/// Numbers the entries of one of a mesh's lists afresh, in the order in which they are used.
class Renumbering {
 public:
  Mesh::Corners of(const Mesh::Corners& corners) {
    Mesh::Corners result = corners;
    for (std::uint32_t& index : result) {
      if (index != Mesh::kNone) {
        const auto [known, is_new] = numbers_.try_emplace(index, used_.size());
        if (is_new) {
          used_.push_back(index);
        }
        index = known->second;
      }
    }
    return result;
  }

  template <class Entry>
  std::vector<Entry> picked(const std::vector<Entry>& all) const {
    std::vector<Entry> some;
    for (std::size_t i = 0; !all.empty() && i < used_.size(); ++i) {
      some.push_back(all[used_[i]]);
    }
    return some;
  }

 private:
  std::unordered_map<std::uint32_t, std::uint32_t> numbers_;
  std::vector<std::uint32_t> used_;
};

Mesh submesh(const Mesh& whole, const std::vector<std::size_t>& triangles) {
  Mesh mesh;
  mesh.path = whole.path;
  Renumbering positions;
  Renumbering normals;
  Renumbering uvs;
  for (const std::size_t triangle : triangles) {
    mesh.triangles.push_back(positions.of(whole.triangles[triangle]));
    if (!whole.normal_corners.empty()) {
      mesh.normal_corners.push_back(normals.of(whole.normal_corners[triangle]));
    }
    if (!whole.uv_corners.empty()) {
      mesh.uv_corners.push_back(uvs.of(whole.uv_corners[triangle]));
    }
  }
  mesh.positions = positions.picked(whole.positions);
  mesh.colors = positions.picked(whole.colors);
  mesh.normals = normals.picked(whole.normals);
  mesh.uvs = uvs.picked(whole.uvs);
  settle(mesh);
  return mesh;
}

class ObjNodes {
 public:
  explicit ObjNodes(Model& model) : model_(model) {}

  std::size_t node_of(const ObjPart& part) {
    const bool has_both = !part.object.empty() && !part.group.empty() && part.object != part.group;
    const std::size_t outer = child_of(kRoot, part.object.empty() ? part.group : part.object);
    return has_both ? child_of(outer, part.group) : outer;
  }

 private:
  static constexpr std::size_t kRoot = SIZE_MAX;

  std::size_t child_of(std::size_t parent, const std::string& name) {
    const auto [known, is_new] = numbers_.try_emplace({parent, name}, model_.nodes.size());
    if (is_new) {
      model_.nodes.emplace_back().name = name;
      model_.top_down.push_back(known->second);
      (parent == kRoot ? model_.roots : model_.nodes[parent].children).push_back(known->second);
    }
    return known->second;
  }

  Model& model_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> numbers_;
};

}  // namespace

Model model_of(const ObjFile& file) {
  const Mesh& whole = file.mesh;
  Model model;
  model.path = whole.path;
  ObjNodes nodes(model);
  std::map<std::pair<std::size_t, std::uint32_t>, std::vector<std::size_t>> by_node_and_material;
  for (std::size_t i = 0; i < file.parts.size(); ++i) {
    const std::size_t first = file.parts[i].first_triangle;
    const std::size_t end =
        i + 1 < file.parts.size() ? file.parts[i + 1].first_triangle : whole.triangles.size();
    const std::size_t node = first < end ? nodes.node_of(file.parts[i]) : 0;
    for (std::size_t triangle = first; triangle < end; ++triangle) {
      const std::uint32_t material =
          whole.material_indices.empty() ? Mesh::kNone : whole.material_indices[triangle];
      by_node_and_material[{node, material}].push_back(triangle);
    }
  }
  model.meshes.resize(model.nodes.size());
  for (const auto& [key, triangles] : by_node_and_material) {
    const auto [node, material] = key;
    model.nodes[node].mesh = node;
    model.meshes[node].push_back({std::make_shared<const Mesh>(submesh(whole, triangles)),
                                  material != Mesh::kNone ? whole.materials[material] : nullptr,
                                  {},
                                  {}});
  }
  return model;
}

}  // namespace nr
