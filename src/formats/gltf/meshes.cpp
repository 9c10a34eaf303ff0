// glTF's primitives to meshes, with their morph targets and their joints' weights.

#include <numeric>

#include "formats/gltf/accessor.h"
#include "formats/gltf/material.h"
#include "formats/gltf/parts.h"

namespace nr {
namespace {

std::vector<Mesh::Corners> triangles_from(const std::vector<std::uint32_t>& order, int mode) {
  std::vector<Mesh::Corners> triangles;
  const std::size_t step = mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
  for (std::size_t i = 0; i + 2 < order.size(); i += step) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      triangles.push_back({order[i + 1], order[i + 2], order[0]});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) {
      triangles.push_back({order[i], order[i + 2], order[i + 1]});
    } else {
      triangles.push_back({order[i], order[i + 1], order[i + 2]});
    }
  }
  return triangles;
}

template <class Three>
std::vector<Three> triples_in(const std::optional<Accessed>& accessed) {
  std::vector<Three> triples(accessed ? accessed->count : 0);
  for (std::size_t i = 0; i < triples.size(); ++i) {
    triples[i] = {accessed->at(i, 0), accessed->at(i, 1), accessed->at(i, 2)};
  }
  return triples;
}

class PrimitiveReader {
 public:
  PrimitiveReader(const tinygltf::Primitive& primitive, std::string where, GltfDocument& document)
      : primitive_(primitive), where_(std::move(where)), document_(document) {}

  /// None if it draws nothing. `material` may be null.
  std::optional<ModelPart> read(const GltfMaterial* material, Encoding encoding) {
    if (primitive_.mode < TINYGLTF_MODE_TRIANGLES || primitive_.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
      document_.warn(where_, "is points or lines, which are not drawn");
      return std::nullopt;
    }
    Mesh mesh = read_geometry();
    if (mesh.triangles.empty()) {
      document_.warn(where_, "has no triangles");
      return std::nullopt;
    }
    if (material != nullptr && material->is_absent) {
      return std::nullopt;
    }
    ModelPart part{nullptr, nullptr, read_targets(), read_influences()};
    part.material = paint(material, encoding, mesh);
    settle(mesh);
    part.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return part;
  }

 private:
  using Attributes = std::map<std::string, int>;

  std::optional<Accessed> attribute(const Attributes& attributes, const std::string& name,
                                    std::size_t least_width, std::size_t most_width) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) {
      return std::nullopt;
    }
    return read_accessor(document_, found->second, {least_width, most_width, vertices_},
                         where_ + "'s " + name);
  }
  std::optional<Accessed> attribute(const std::string& name, std::size_t width) {
    return attribute(primitive_.attributes, name, width, width);
  }

  Mesh read_geometry() {
    Mesh mesh;
    mesh.path = document_.path();
    mesh.positions = triples_in<Point>(attribute("POSITION", 3));
    vertices_ = mesh.positions.size();
    if (mesh.positions.empty()) {
      return mesh;
    }
    mesh.triangles = triangles_from(read_order(), primitive_.mode);
    mesh.normals = triples_in<Normal>(attribute("NORMAL", 3));
    if (!mesh.normals.empty()) {
      mesh.normal_corners = mesh.triangles;
    }
    return mesh;
  }

  std::vector<std::uint32_t> read_order() {
    std::vector<std::uint32_t> order;
    if (primitive_.indices == -1) {
      order.resize(*vertices_);
      std::iota(order.begin(), order.end(), 0);
      return order;
    }
    const std::string where = where_ + ".indices";
    for (const double number : read_accessor(document_, primitive_.indices, {}, where).numbers) {
      order.push_back(checked_index(document_, number, *vertices_, "vertices", where));
    }
    return order;
  }

  MaterialPtr paint(const GltfMaterial* material, Encoding encoding, Mesh& mesh) {
    const std::optional<Accessed> colors = attribute(primitive_.attributes, "COLOR_0", 3, 4);
    for (const Color color : triples_in<Color>(colors)) {
      if (colors->width == 4) {
        mesh.alphas.push_back(std::clamp(colors->at(mesh.colors.size(), 3), 0.0, 1.0));
      }
      mesh.colors.push_back(shown_under(encoding, color));
    }
    if (material == nullptr) {
      Phong white;
      white.uses_vertex_colors = true;
      return mesh.colors.empty() ? nullptr : make_material(white);
    }
    if (material->plain->has_texture) {
      mesh.uvs = read_uvs(material->uvs.set, material->uvs.own_from_written);
      mesh.uv_corners = mesh.triangles;
    }
    if (material->second_set) {
      mesh.second_uvs = read_uvs(*material->second_set, {});
    }
    return mesh.colors.empty() ? material->plain : material->with_vertex_colors;
  }

  std::vector<Uv> read_uvs(int set, const Affine& own_from_written) {
    const std::optional<Accessed> written = attribute(fmt::format("TEXCOORD_{}", set), 2);
    std::vector<Uv> uvs;
    for (std::size_t i = 0; i < *vertices_; ++i) {
      const Point own =
          own_from_written * (written ? Point{written->at(i, 0), written->at(i, 1), 0} : Point{});
      uvs.push_back({own.x, own.y});
    }
    return uvs;
  }

  std::vector<MorphTarget> read_targets() {
    std::vector<MorphTarget> targets;
    for (const Attributes& target : primitive_.targets) {
      targets.push_back({triples_in<Vector>(attribute(target, "POSITION", 3, 3)),
                         triples_in<Vector>(attribute(target, "NORMAL", 3, 3))});
    }
    return targets;
  }

  std::vector<Influence> read_influences() {
    std::vector<std::pair<Accessed, Accessed>> sets;
    while (std::optional<Accessed> joints = attribute(fmt::format("JOINTS_{}", sets.size()), 4)) {
      std::optional<Accessed> weights = attribute(fmt::format("WEIGHTS_{}", sets.size()), 4);
      if (!weights) {
        document_.refuse(where_, fmt::format("has JOINTS_{0} but no WEIGHTS_{0}", sets.size()));
      }
      sets.emplace_back(std::move(*joints), std::move(*weights));
    }
    std::vector<Influence> influences;
    for (std::size_t vertex = 0; vertex < *vertices_; ++vertex) {
      add_influences(sets, vertex, influences);
    }
    return influences;
  }

  /// Real files' weights do not add up to 1, and name any joint where the weight is 0.
  void add_influences(const std::vector<std::pair<Accessed, Accessed>>& sets, std::size_t vertex,
                      std::vector<Influence>& influences) const {
    const std::size_t first = influences.size();
    double total = 0;
    for (const auto& [joints, weights] : sets) {
      for (std::size_t i = 0; i < joints.width; ++i) {
        const double weight = std::max(weights.at(vertex, i), 0.0);
        const double joint = weight > 0 ? joints.at(vertex, i) : 0;
        influences.push_back(
            {checked_index(document_, joint, document_.parsed().nodes.size(), "nodes", where_),
             weight});
        total += weight;
      }
    }
    for (Influence& influence : std::span(influences).subspan(first)) {
      influence.weight /= total > 0 ? total : 1;
    }
  }

  const tinygltf::Primitive& primitive_;
  std::string where_;
  GltfDocument& document_;
  std::optional<std::size_t> vertices_;
};

}  // namespace

void read_gltf_meshes(GltfDocument& document, Encoding encoding, Model& model) {
  const tinygltf::Model& parsed = document.parsed();
  GltfTextures textures(document, encoding);
  std::vector<GltfMaterial> materials;
  for (std::size_t i = 0; i < parsed.materials.size(); ++i) {
    materials.push_back(read_gltf_material(i, document, textures, encoding));
  }
  model.meshes.resize(parsed.meshes.size());
  for (std::size_t mesh = 0; mesh < parsed.meshes.size(); ++mesh) {
    for (std::size_t i = 0; i < parsed.meshes[mesh].primitives.size(); ++i) {
      const tinygltf::Primitive& primitive = parsed.meshes[mesh].primitives[i];
      const std::string where = fmt::format("meshes[{}].primitives[{}]", mesh, i);
      const GltfMaterial* material =
          primitive.material == -1
              ? nullptr
              : &document.item_of(materials, "materials", primitive.material, where);
      if (auto part = PrimitiveReader(primitive, where, document).read(material, encoding)) {
        model.meshes[mesh].push_back(std::move(*part));
      }
    }
  }
}

}  // namespace nr
