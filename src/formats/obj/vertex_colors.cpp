#include "formats/obj/vertex_colors.h"

#include <algorithm>

namespace nr {
namespace {

MaterialPtr with_vertex_colors(const MaterialPtr& material) {
  Phong phong = material ? std::get<Phong>(material->look) : Phong{};
  phong.uses_vertex_colors = true;
  return make_material(phong, material ? material->name : "");
}

/// Of seven numbers, the fourth is a weight if it is always 1. Otherwise the last is an alpha.
void drop_weights(std::vector<Color>& colors, std::span<const SeventhNumber> sevenths) {
  if (std::all_of(sevenths.begin(), sevenths.end(),
                  [&](const SeventhNumber& seventh) { return colors[seventh.vertex].r == 1; })) {
    for (const SeventhNumber& seventh : sevenths) {
      Color& color = colors[seventh.vertex];
      color = {color.g, color.b, seventh.value};
    }
  }
}

}  // namespace

void apply_vertex_colors(Mesh& mesh, std::span<const SeventhNumber> sevenths, Encoding encoding) {
  if (mesh.colors.empty()) {
    return;
  }
  drop_weights(mesh.colors, sevenths);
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
