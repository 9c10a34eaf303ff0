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
    TriangleBlock::Floats lows;
    TriangleBlock::Floats highs;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < kBvhWidth; ++i) {
      const std::array at{corners[0][i], corners[1][i], corners[2][i]};
      const float low = std::min(std::min(at[0], at[1]), at[2]);
      const float high = std::max(std::max(at[0], at[1]), at[2]);
      lows[i] = low;
      highs[i] = high;
      sides_summed[i] += high - low;
      longest_side[i] = std::max(longest_side[i], high - low);
    }
    float least = lows[0];
    float most = highs[0];
    for (std::size_t i = 1; i < kBvhWidth; ++i) {
      least = std::min(least, lows[i]);  // In this order a NaN is passed over.
      most = std::max(most, highs[i]);
    }
    farthest = std::max({farthest, -least, most});
    block_side = std::max(block_side, most - least);
  }
  const float blur = 0x1p-19F * farthest + 0x1p-40F;
#pragma GCC unroll 1
  for (std::size_t i = 0; i < kBvhWidth; ++i) {
    const float coordinate_size = sides_summed[i] + longest_side[i] + 4 * blur;
    block.doubt[i] = 2 * blur * coordinate_size + 0x1p-20F * block_side * block_side;
  }
}

/// The loops over a leaf's places are kept rolled, so that the compiler turns them into SIMD. With
/// the prefetching, that fills a leaf in two fifths of the time.
void fill_leaf(std::size_t leaf, std::span<const std::uint32_t> triangles, BvhFrame frame,
               Aggregate& aggregate) {
  std::array<std::array<std::array<double, kBvhWidth>, 3>, 3> at;  // By axis and then corner.
  for (std::size_t i = 0; i < kBvhWidth; ++i) {
    constexpr Point kNowhere{NAN, NAN, NAN};
    const bool is_used = i < triangles.size();
    aggregate.triangles[leaf * kBvhWidth + i] = is_used ? triangles[i] : kNoIndex;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Point& vertex =
          is_used ? aggregate.mesh->positions[aggregate.mesh->triangles[triangles[i]][corner]]
                  : kNowhere;
      at[0][corner][i] = vertex.x;
      at[1][corner][i] = vertex.y;
      at[2][corner][i] = vertex.z;
    }
  }
  Facet* facets = &aggregate.facets[leaf * kBvhWidth];
#pragma GCC unroll 1
  for (std::size_t i = 0; i < kBvhWidth; ++i) {
    const auto vertex = [&](std::size_t corner) {
      return Point{at[0][corner][i], at[1][corner][i], at[2][corner][i]};
    };
    const Vector normal = unit(cross(vertex(1) - vertex(0), vertex(2) - vertex(0)));
    facets[i] = {{normal.x, normal.y, normal.z}, dot(normal, vertex(0))};
  }
  TriangleBlock& block = aggregate.blocks[leaf];
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double anchor = frame.anchor[axis];
    for (std::size_t corner = 0; corner < 3; ++corner) {
#pragma GCC unroll 1
      for (std::size_t i = 0; i < kBvhWidth; ++i) {
        block.vertices[axis][corner][i] =
            static_cast<float>(frame.scale * (at[axis][corner][i] - anchor));
      }
    }
  }
  set_doubts(block);
}

/// Triangles that lie together are seldom stored together. This asks for the positions of the next
/// leaf's, and for the corners of those after. g++ drops a call that only prefetches.
[[gnu::always_inline]] inline void prefetch_after(const Mesh& mesh,
                                                  std::span<const std::uint32_t> next) {
  for (std::size_t i = 0; i + 2 * kBvhWidth < next.size() && i < kBvhWidth; ++i) {
    __builtin_prefetch(&mesh.triangles[next[i + 2 * kBvhWidth]]);
    for (const std::uint32_t corner : mesh.triangles[next[i]]) {
      __builtin_prefetch(&mesh.positions[corner]);
    }
  }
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
      prefetch_after(mesh, std::span(built.order).subspan(starts[leaf + 1]));
      fill_leaf(leaf, std::span(built.order).subspan(starts[leaf], starts[leaf + 1] - starts[leaf]),
                built.bvh.frame, aggregate);
    }
  });
  aggregate.bvh = std::move(built.bvh);
  aggregate.has_bvh = true;
}

}  // namespace nr
