#include "trace/mesh_tree.h"

#include <cmath>
#include <span>

#include "base/parallel.h"

namespace nr {
namespace {

/// Looking along a ray, rounding moves a corner by less than `blur`, and a piercing ray sees each
/// corner within `reach` of itself. An edge's test is two products of such distances, and a ray
/// that passes far from the triangle adds their own rounding.
void set_doubts(TriangleBlock& block) {
  float farthest = 0;
  float block_side = 0;
  TriangleBlock::Floats sides_summed{};
  TriangleBlock::Floats longest_side{};
  for (const auto& corners : block.vertices) {
    float least = corners[0][0];
    float most = least;
    for (std::size_t i = 0; i < kBvhWidth; ++i) {
      const float low = std::min(std::min(corners[0][i], corners[1][i]), corners[2][i]);
      const float high = std::max(std::max(corners[0][i], corners[1][i]), corners[2][i]);
      sides_summed[i] += high - low;
      longest_side[i] = std::max(longest_side[i], high - low);
      least = std::min(least, low);  // In this order a NaN is passed over.
      most = std::max(most, high);
    }
    farthest = std::max({farthest, -least, most});
    block_side = std::max(block_side, most - least);
  }
  const float blur = 0x1p-19F * farthest + 0x1p-40F;
  for (std::size_t i = 0; i < kBvhWidth; ++i) {
    const float reach = sides_summed[i] + longest_side[i] + 4 * blur;
    block.doubt[i] = 2 * blur * reach + 0x1p-20F * block_side * block_side;
  }
}

Facet facet_of(const std::array<Point, 3>& vertices) {
  const Vector normal = unit(cross(vertices[1] - vertices[0], vertices[2] - vertices[0]));
  return {{normal.x, normal.y, normal.z}, dot(normal, vertices[0])};
}

void fill_leaf(std::size_t leaf, std::span<const std::uint32_t> triangles, const BvhFrame& frame,
               Level& level) {
  TriangleBlock& block = level.blocks[leaf];
  for (auto& corners : block.vertices) {
    for (TriangleBlock::Floats& corner : corners) {
      corner.fill(NAN);
    }
  }
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const std::array<Point, 3> vertices = level.mesh->vertices_of(triangles[i]);
    level.triangles[leaf * kBvhWidth + i] = triangles[i];
    level.facets[leaf * kBvhWidth + i] = facet_of(vertices);
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vector vertex = frame.of(vertices[corner]);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        block.vertices[axis][corner][i] = static_cast<float>(vertex[axis]);
      }
    }
  }
  set_doubts(block);
}

}  // namespace

void build_mesh_tree(Level& level) {
  const Mesh& mesh = *level.mesh;
  const auto bounds_of = [&](std::size_t triangle) {
    Bounds box;
    for (const Point vertex : mesh.vertices_of(triangle)) {
      box.include(vertex);
    }
    return box;
  };
  BuiltBvh built = build_bvh(mesh.triangles.size(), bounds_of, mesh.bounds, kBvhWidth);
  const std::vector<std::uint32_t>& starts = built.leaf_starts;
  level.blocks.resize(starts.size() - 1);
  level.facets.resize(level.blocks.size() * kBvhWidth);
  level.triangles.resize(level.facets.size());
  parallel_runs(level.blocks.size(), 1024, [&](std::size_t first, std::size_t last) {
    for (std::size_t leaf = first; leaf < last; ++leaf) {
      fill_leaf(leaf, std::span(built.order).subspan(starts[leaf], starts[leaf + 1] - starts[leaf]),
                built.bvh.frame, level);
    }
  });
  level.bvh = std::move(built.bvh);
  level.has_bvh = true;
}

}  // namespace nr
