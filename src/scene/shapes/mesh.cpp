#include "scene/shapes/mesh.h"

#include <cmath>
#include <unordered_map>

namespace nr {
namespace {

/// What a face adds to the normal at one of its corners. Zero for a face with no area.
Vector weighted_normal(const std::array<Point, 3>& vertices, std::size_t corner,
                       FaceWeight weight) {
  const Vector a = vertices[(corner + 1) % 3] - vertices[corner];
  const Vector b = vertices[(corner + 2) % 3] - vertices[corner];
  const Vector across_face = cross(a, b);
  const double angle = weight == FaceWeight::Angle ? std::atan2(length(across_face), dot(a, b)) : 1;
  const Vector weighted = weight == FaceWeight::Area ? across_face : angle * unit(across_face);
  return is_finite(weighted) ? weighted : Vector{};
}

void append_normals(const std::vector<Vector>& sums, Mesh& mesh) {
  for (const Vector sum : sums) {
    mesh.normals.push_back(sum == Vector{} ? Normal{} : as_normal(unit(sum)));
  }
}

/// Returns the index that the next new normal will have.
std::uint32_t make_room_for_normals(Mesh& mesh) {
  mesh.normal_corners.resize(mesh.triangles.size(), {Mesh::kNone, Mesh::kNone, Mesh::kNone});
  return static_cast<std::uint32_t>(mesh.normals.size());
}

bool has_all_normals(const Mesh& mesh) {
  return !mesh.normal_corners.empty() &&
         std::none_of(mesh.normal_corners.begin(), mesh.normal_corners.end(),
                      [](const Mesh::Corners& corners) { return corners[0] == Mesh::kNone; });
}

}  // namespace

// Reading each position once, in order, takes a fifth of the time of reading it for each corner.
Bounds bounds_of_triangles(const Mesh& mesh) {
  std::vector<std::uint8_t> is_used(mesh.positions.size());
  for (const Mesh::Corners corners : mesh.triangles) {
    is_used[corners[0]] = is_used[corners[1]] = is_used[corners[2]] = 1;
  }
  Bounds bounds;
  for (std::size_t i = 0; i < is_used.size(); ++i) {
    if (is_used[i] != 0) {
      bounds.include(mesh.positions[i]);
    }
  }
  return bounds;
}

void settle(Mesh& mesh) {
  mesh.bounds = bounds_of_triangles(mesh);
  for (Normal& normal : mesh.normals) {
    normal = is_finite(unit(normal)) ? unit(normal) : Normal{};
  }
}

Mesh with_smooth_normals(Mesh mesh, FaceWeight weight) {
  const std::uint32_t first_new = make_room_for_normals(mesh);
  std::vector<Vector> sums(mesh.positions.size());
  for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const Mesh::Corners& at = mesh.triangles[triangle];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      sums[at[corner]] =
          sums[at[corner]] + weighted_normal(mesh.vertices_of(triangle), corner, weight);
    }
    if (mesh.normal_corners[triangle][0] == Mesh::kNone) {
      mesh.normal_corners[triangle] = {first_new + at[0], first_new + at[1], first_new + at[2]};
    }
  }
  append_normals(sums, mesh);
  return mesh;
}

void smooth_within_groups(Mesh& mesh, std::span<const std::uint32_t> groups) {
  const std::uint32_t first_new = make_room_for_normals(mesh);
  std::vector<Vector> sums;
  std::unordered_map<std::uint64_t, std::uint32_t> slots;  // By group and vertex.
  for (std::size_t triangle = 0; triangle < groups.size(); ++triangle) {
    if (groups[triangle] == 0 || mesh.normal_corners[triangle][0] != Mesh::kNone) {
      continue;
    }
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::uint64_t key =
          std::uint64_t{groups[triangle]} << 32U | mesh.triangles[triangle][corner];
      const std::uint32_t slot =
          slots.try_emplace(key, static_cast<std::uint32_t>(sums.size())).first->second;
      sums.resize(slots.size());
      sums[slot] =
          sums[slot] + weighted_normal(mesh.vertices_of(triangle), corner, FaceWeight::Angle);
      mesh.normal_corners[triangle][corner] = first_new + slot;
    }
  }
  append_normals(sums, mesh);
}

std::shared_ptr<const Mesh> smoothed_by(FaceWeight weight,
                                        const std::shared_ptr<const Mesh>& mesh) {
  const bool keeps_own_normals = weight == FaceWeight::Angle;
  if (keeps_own_normals && has_all_normals(*mesh)) {
    return mesh;
  }
  Mesh copy = *mesh;
  if (!keeps_own_normals) {
    copy.normals.clear();
    copy.normal_corners.clear();
  }
  return std::make_shared<const Mesh>(with_smooth_normals(std::move(copy), weight));
}

}  // namespace nr
