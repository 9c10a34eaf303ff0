#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "math/bounds.h"
#include "scene/materials/material.h"

namespace nr {

/// Triangles that share their vertices. Seen from outside, corners run anticlockwise.
struct Mesh {
  using Corners = std::array<std::uint32_t, 3>;
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::filesystem::path path;  ///< This is empty for a mesh that a statement makes.
  std::vector<Point> positions;
  std::vector<Normal> normals;  ///< Unit vectors, or zero where the file's was.
  std::vector<Uv> uvs;
  std::vector<Color> colors;   ///< There are none, or one for each position.
  std::vector<double> alphas;  ///< The same.
  std::vector<Uv> second_uvs;  ///< The same, for the textures that `uvs` cannot serve.
  std::vector<MaterialPtr>
      materials;  ///< This is null where the file names one that is not to be had.
  Bounds bounds;  ///< These hold the vertices that triangles use.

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

/// Leaves out the positions that no triangle uses.
Bounds bounds_of_triangles(const Mesh& mesh);

/// After its vertices were set or moved: finds its bounds, and makes its normals unit vectors.
void settle(Mesh& mesh);

/// How much a face counts toward the normal of a vertex.
enum class FaceWeight {
  Angle,  ///< A face counts by its angle at the vertex (Thürmer and Wüthrich 1998).
  Area,
  Equal,
};

/// The mesh with a normal at every corner. Faces that have none get, at each vertex, the mean of
/// the faces that meet there.
Mesh with_smooth_normals(Mesh mesh, FaceWeight weight);

/// The same for a shared mesh. Any weight but `Angle` is a course's, and replaces the file's
/// normals.
std::shared_ptr<const Mesh> smoothed_by(FaceWeight weight, const std::shared_ptr<const Mesh>& mesh);

/// The same, but each face that has no normals is blended only with those of its own group.
/// `groups` has a number for each triangle, and 0 leaves it flat.
void smooth_within_groups(Mesh& mesh, std::span<const std::uint32_t> groups);

}  // namespace nr
