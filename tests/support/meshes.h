// Checks of a mesh that use nothing but its triangles.
#pragma once

#include <map>

#include "support/scenes.h"

namespace nr::test {

/// Whether each edge, by its ends' positions, is run along exactly once in each direction.
inline bool is_watertight(const Mesh& mesh) {
  std::map<std::array<double, 6>, int> runs;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::array<Point, 3> corners = mesh.vertices_of(i);
    for (std::size_t k = 0; k < 3; ++k) {
      const Point a = corners[k];
      const Point b = corners[(k + 1) % 3];
      ++runs[{a.x, a.y, a.z, b.x, b.y, b.z}];
    }
  }
  return std::ranges::all_of(runs, [&](const auto& run) {
    const std::array<double, 6>& ends = run.first;
    return run.second == 1 && runs.contains({ends[3], ends[4], ends[5], ends[0], ends[1], ends[2]});
  });
}

/// This is positive where the triangles face out.
inline double volume_within(const Mesh& mesh) {
  double volume = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.vertices_of(i);
    volume += dot(a, cross(as_vector(b), as_vector(c))) / 6;
  }
  return volume;
}

/// Returns the mesh of a scene's first statement.
inline Mesh mesh_of(const std::string& text) {
  return *std::get<MeshShape>(*scene_of(text).root->children()[0].node->shape()).mesh;
}

/// Counts how often the polygons wind anticlockwise around a point, by the angles of their edges.
inline int winding_number(const std::vector<std::vector<Point>>& polygons, Point point) {
  double angle = 0;
  for (const std::vector<Point>& polygon : polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vector a = polygon[i] - point;
      const Vector b = polygon[(i + 1) % polygon.size()] - point;
      angle += std::atan2(cross(a, b).z, a.x * b.x + a.y * b.y);
    }
  }
  return static_cast<int>(std::lround(angle / (2 * kPi)));
}

/// Counts the triangles that face +z and lie over or under a point.
inline int lids_over(const Mesh& mesh, Point point) {
  int count = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const std::array<Point, 3> corners = mesh.vertices_of(i);
    const auto is_left_of = [&](std::size_t k) {
      return cross(corners[(k + 1) % 3] - corners[k], point - corners[k]).z > 0;
    };
    count += static_cast<int>(is_left_of(0) && is_left_of(1) && is_left_of(2));
  }
  return count;
}

}  // namespace nr::test
