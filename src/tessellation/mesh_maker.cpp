#include "tessellation/mesh_maker.h"

#include <algorithm>

namespace nr {

void MeshMaker::add(std::span<const Vertex> corners) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    const Mesh::Corners at{index_of(corners[0]), index_of(corners[i - 1]), index_of(corners[i])};
    if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0]) {
      mesh_.triangles.push_back(at);
    }
  }
}

MeshShape MeshMaker::finish() {
  mesh_.normal_corners = mesh_.uv_corners = mesh_.triangles;
  if (std::ranges::all_of(mesh_.colors, [](Color color) { return color == grey(1); })) {
    mesh_.colors.clear();
  }
  settle(mesh_);
  return {std::make_shared<const Mesh>(std::move(mesh_)), true, false};
}

std::uint32_t MeshMaker::index_of(const Vertex& vertex) {
  // Adding 4 rounds away the noise in a number that should be 0.
  const auto coarse = [](double number) { return static_cast<float>(number + 4); };
  const auto fine = [](double number) { return static_cast<float>(number); };
  const auto& [at, normal, uv, color] = vertex;
  const auto [found, is_new] = indices_.try_emplace(
      {fine(at.x), fine(at.y), fine(at.z), coarse(normal.x), coarse(normal.y), coarse(normal.z),
       coarse(uv.u), coarse(uv.v), coarse(color.r), coarse(color.g), coarse(color.b)},
      static_cast<std::uint32_t>(mesh_.positions.size()));
  if (is_new) {
    mesh_.positions.push_back(at);
    mesh_.normals.push_back(normal);
    mesh_.uvs.push_back(uv);
    mesh_.colors.push_back(color);
  }
  return found->second;
}

}  // namespace nr
