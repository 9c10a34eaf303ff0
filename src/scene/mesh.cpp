#include "scene/mesh.h"

namespace nr {
namespace {

std::vector<Vector> summed_face_normals(const Mesh& mesh) {
  std::vector<Vector> sums(mesh.positions.size());
  for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const auto vertices = mesh.vertices_of(triangle);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vector a = vertices[(corner + 1) % 3] - vertices[corner];
      const Vector b = vertices[(corner + 2) % 3] - vertices[corner];
      const Vector weighted = std::atan2(length(cross(a, b)), dot(a, b)) * unit(cross(a, b));
      if (is_finite(weighted)) {
        Vector& sum = sums[mesh.triangles[triangle][corner]];
        sum = sum + weighted;
      }
    }
  }
  return sums;
}

}  // namespace

Mesh with_smooth_normals(Mesh mesh) {
  const auto first_new = static_cast<std::uint32_t>(mesh.normals.size());
  for (const Vector sum : summed_face_normals(mesh)) {
    mesh.normals.push_back(sum == Vector{} ? Normal{} : as_normal(unit(sum)));
  }
  mesh.normal_corners.resize(mesh.triangles.size(), {Mesh::kNone, Mesh::kNone, Mesh::kNone});
  for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const Mesh::Corners& at = mesh.triangles[triangle];
    if (mesh.normal_corners[triangle][0] == Mesh::kNone) {
      mesh.normal_corners[triangle] = {first_new + at[0], first_new + at[1], first_new + at[2]};
    }
  }
  return mesh;
}

}  // namespace nr
