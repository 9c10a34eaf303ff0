#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "math/bounds.h"
#include "scene/material.h"

namespace nr {

/// Triangles that share their vertices. Seen from outside, corners run anticlockwise.
struct Mesh {
  using Corners = std::array<std::uint32_t, 3>;
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::filesystem::path path;
  std::vector<Point> positions;
  std::vector<Normal> normals;  ///< Unit vectors, or zero where the file's was.
  std::vector<Uv> uvs;
  std::vector<MaterialPtr> materials;  ///< Null where the file names one that is not to be had.
  Bounds bounds;                       ///< Of the vertices that triangles use.

  std::vector<Corners> triangles;
  // Each of these is either empty or as long as `triangles`, with kNone where a face has none.
  std::vector<Corners> normal_corners;
  std::vector<Corners> uv_corners;
  std::vector<std::uint32_t> material_indices;

  std::array<Point, 3> vertices_of(std::size_t triangle) const {
    const Corners& corners = triangles[triangle];
    return {positions[corners[0]], positions[corners[1]], positions[corners[2]]};
  }
};

/// The mesh with a normal at every corner. Faces that have none get, at each vertex, the mean of
/// the faces that meet there, weighted by their angles (Thürmer and Wüthrich 1998).
Mesh with_smooth_normals(Mesh mesh);

}  // namespace nr
