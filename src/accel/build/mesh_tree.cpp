#include "accel/build/mesh_tree.h"

#include <cmath>
#include <span>

#include "base/system/parallel.h"

namespace nr {
namespace {

/// Looking along a ray, rounding moves a corner by less than `blur`, and a ray that hits sees each
/// corner within `coordinate_size` of itself. An edge's test is two products of such distances, and
/// a ray that passes far from the triangle adds their own rounding.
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
    const float coordinate_size = sides_summed[i] + longest_side[i] + 4 * blur;
    block.doubt[i] = 2 * blur * coordinate_size + 0x1p-20F * block_side * block_side;
  }
}

Facet facet_of(const std::array<Point, 3>& vertices) {
  const Vector normal = unit(cross(vertices[1] - vertices[0], vertices[2] - vertices[0]));
  return {{normal.x, normal.y, normal.z}, dot(normal, vertices[0])};
}

void fill_leaf(std::size_t leaf, std::span<const std::uint32_t> triangles, const BvhFrame& frame,
               Aggregate& aggregate) {
  TriangleBlock& block = aggregate.blocks[leaf];
  for (auto& corners : block.vertices) {
    for (TriangleBlock::Floats& corner : corners) {
      corner.fill(NAN);
    }
  }
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const std::array<Point, 3> vertices = aggregate.mesh->vertices_of(triangles[i]);
    aggregate.triangles[leaf * kBvhWidth + i] = triangles[i];
    aggregate.facets[leaf * kBvhWidth + i] = facet_of(vertices);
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

void build_mesh_tree(Aggregate& aggregate) {
  const Mesh& mesh = *aggregate.mesh;
  const auto bounds_of = [&](std::size_t triangle) {
    Bounds box;
    for (const Point vertex : mesh.vertices_of(triangle)) {
      box.include(vertex);
    }
    return box;
  };
  BuiltBvh built = build_bvh(mesh.triangles.size(), bounds_of, mesh.bounds, kBvhWidth);
  const std::vector<std::uint32_t>& starts = built.leaf_starts;
  aggregate.blocks.resize(starts.size() - 1);
  aggregate.facets.resize(aggregate.blocks.size() * kBvhWidth);
  aggregate.triangles.resize(aggregate.facets.size());
  parallel_runs(aggregate.blocks.size(), 1024, [&](std::size_t first, std::size_t last) {
    for (std::size_t leaf = first; leaf < last; ++leaf) {
      fill_leaf(leaf, std::span(built.order).subspan(starts[leaf], starts[leaf + 1] - starts[leaf]),
                built.bvh.frame, aggregate);
    }
  });
  aggregate.bvh = std::move(built.bvh);
  aggregate.has_bvh = true;
}

}  // namespace nr
