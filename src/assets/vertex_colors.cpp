#include "assets/vertex_colors.h"

#include <algorithm>

#include "assets/obj_chunks.h"

namespace nr {
namespace {

MaterialPtr with_vertex_colors(const MaterialPtr& material) {
  Phong phong = material ? std::get<Phong>(material->look) : Phong{};
  phong.uses_vertex_colors = true;
  return make_material(phong, material ? material->name : "");
}

}  // namespace

void apply_vertex_colors(Mesh& mesh, Encoding encoding) {
  if (mesh.colors.empty()) {
    return;
  }
  constexpr double kSurelyBytes = 2;
  const bool are_bytes = std::any_of(mesh.colors.begin(), mesh.colors.end(), [](Color color) {
    return std::max({color.r, color.g, color.b}) >= kSurelyBytes;
  });
  mesh.colors.resize(mesh.positions.size(), kNoVertexColor);
  for (Color& color : mesh.colors) {
    color =
        color == kNoVertexColor ? grey(1) : decoded((are_bytes ? 1.0 / 255 : 1) * color, encoding);
  }
  const auto for_the_rest = static_cast<std::uint32_t>(mesh.materials.size());
  mesh.materials.emplace_back();
  std::transform(mesh.materials.begin(), mesh.materials.end(), mesh.materials.begin(),
                 with_vertex_colors);
  mesh.material_indices.resize(mesh.triangles.size(), Mesh::kNone);
  std::replace(mesh.material_indices.begin(), mesh.material_indices.end(), Mesh::kNone,
               for_the_rest);
}

}  // namespace nr
