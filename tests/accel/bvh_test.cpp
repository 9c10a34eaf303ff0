#include "accel/bvh.h"

#include "support/catch.h"
#include "support/dice.h"

namespace nr::test {
namespace {

enum class BoxLayout { Scattered, Identical, InOnePlane, FarFromOrigin, Exponential };

Bounds box_in(BoxLayout layout, std::size_t index, Dice& dice) {
  const Point at = dice.point(10);
  const double size = dice.between(0, 0.2);
  switch (layout) {
    case BoxLayout::Scattered:
      return bounds_around(at, {size, size, size});
    case BoxLayout::Identical:
      return bounds_around({1, 2, 3}, {1, 1, 1});
    case BoxLayout::InOnePlane:
      return bounds_around({at.x, 0, at.z}, {size, 0, size});
    case BoxLayout::FarFromOrigin:
      return bounds_around(at + Vector{1e12, -1e9, 0}, {size, size, size});
    case BoxLayout::Exponential:  // The surface area heuristic alone would make a deep tree of it.
      return bounds_around({std::ldexp(1.0, static_cast<int>(index % 300)), 0, 0}, {1, 1, 1});
  }
  return {};
}

/// Walks a tree, and counts what it finds.
struct BvhCensus {
  using Planes = std::array<float, 6>;

  const BuiltBvh& built;
  const std::vector<Bounds>& boxes;
  std::vector<int> visits = std::vector<int>(boxes.size());
  std::size_t nodes = 0;
  std::size_t largest_leaf = 0;
  std::size_t depth = 0;
  int escapes = 0;  ///< Counts the sides on which a primitive sticks out of a box above it.

  void count_escapes(const Bounds& box, const Planes& planes) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      escapes += built.bvh.frame.of(box.min)[axis] > planes[2 * axis] ? 0 : 1;
      escapes += built.bvh.frame.of(box.max)[axis] < planes[2 * axis + 1] ? 0 : 1;
    }
  }

  Bounds visit_leaf(std::size_t leaf) {
    const std::size_t first = built.leaf_starts.at(leaf);
    const std::size_t last = built.leaf_starts.at(leaf + 1);
    REQUIRE((first < last && last <= built.order.size()));
    largest_leaf = std::max(largest_leaf, last - first);
    Bounds contents;
    for (std::size_t i = first; i < last; ++i) {
      ++visits.at(built.order[i]);
      contents.include(boxes.at(built.order[i]));
    }
    return contents;
  }

  /// Returns the exact bounds of the primitives below `ref`.
  Bounds visit(BvhRef ref, std::size_t level) {
    depth = std::max(depth, level);
    if ((ref & kLeaf) != 0) {
      return visit_leaf(index_in(ref));
    }
    ++nodes;
    REQUIRE((ref < built.bvh.nodes.size() && level < kBvhDepth));
    const BvhNode& node = built.bvh.nodes[ref];
    Bounds contents;
    for (std::size_t child = 0; child < kBvhWidth; ++child) {
      Planes planes{};
      std::transform(node.planes.begin(), node.planes.end(), planes.begin(),
                     [&](const auto& side) { return side[child]; });
      if (planes[0] <= planes[1]) {
        const Bounds below = visit(node.children[child], level + 1);
        count_escapes(below, planes);
        contents.include(below);
      }
    }
    return contents;
  }
};

BuiltBvh bvh_around(const std::vector<Bounds>& boxes, std::size_t leaf_size) {
  Bounds all;
  for (const Bounds& box : boxes) {
    all.include(box);
  }
  return build_bvh(
      boxes.size(), [&](std::size_t i) { return boxes[i]; }, all, leaf_size);
}

TEST_CASE("accel: a BVH holds each primitive once, inside every box above it") {
  const BoxLayout layout =
      GENERATE(BoxLayout::Scattered, BoxLayout::Identical, BoxLayout::InOnePlane,
               BoxLayout::FarFromOrigin, BoxLayout::Exponential);
  const std::size_t count = GENERATE(1U, 2U, 9U, 300U, 9000U);
  const std::size_t leaf_size = GENERATE(1U, 8U);
  CAPTURE(layout, count, leaf_size);
  Dice dice(1);
  std::vector<Bounds> boxes;
  while (boxes.size() < count) {
    boxes.push_back(box_in(layout, boxes.size(), dice));
  }
  const BuiltBvh built = bvh_around(boxes, leaf_size);
  BvhCensus census{built, boxes};
  census.count_escapes(census.visit(built.bvh.root, 0), built.bvh.planes);
  CHECK(census.escapes == 0);
  CHECK((census.visits == std::vector<int>(count, 1)));
  CHECK(census.nodes == built.bvh.nodes.size());
  CHECK(census.largest_leaf <= leaf_size);
  CHECK(census.depth == built.bvh.depth);
}

TEST_CASE("accel: a BVH sorts shuffled boxes, so that a point lies in few of its boxes") {
  constexpr std::size_t kCount = 4096;
  std::vector<Bounds> boxes;
  for (std::size_t i = 0; i < kCount; ++i) {
    boxes.push_back(bounds_around({static_cast<double>(i * 1237 % kCount), 0, 0}, {0.4, 0.4, 0.4}));
  }
  const Bvh bvh = bvh_around(boxes, 1).bvh;
  for (const double x : {0.0, 1000.0, 2048.0, 4095.0}) {
    const double at = bvh.frame.of({x, 0, 0}).x;
    std::uint32_t holders = 0;
    for (const BvhNode& node : bvh.nodes) {
      for (std::size_t child = 0; child < kBvhWidth; ++child) {
        holders += node.planes[0][child] <= at && at <= node.planes[1][child] ? 1U : 0U;
      }
    }
    CHECK((holders >= 1 && holders <= bvh.depth));
  }
  CHECK(bvh.depth <= 6);  // A full tree has 4 levels.
}

}  // namespace
}  // namespace nr::test
