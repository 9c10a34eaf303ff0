// An aggregate is a subgraph or a mesh made ready for rays: one BVH, shared by all its instances.
#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "accel/bvh.h"
#include "scene/graph/node.h"

namespace nr {

struct Aggregate;

constexpr std::uint32_t kNoIndex = UINT32_MAX;

/// One edge of the graph, on the way from an aggregate's top to a primitive.
struct RouteStep {
  std::uint32_t previous = kNoIndex;
  std::uint32_t child = 0;
};

/// A shape or another aggregate, with all the transforms between it and this aggregate's top as
/// one.
struct Primitive {
  /// A Sphere or a Plane here is in the aggregate's frame, so its rays need no matrix.
  std::variant<Sphere, Plane, const Shape*, const Aggregate*> geometry;
  /// This is null for a Sphere here that no texture can reach, so that a million take little room.
  const Affine* local_from_aggregate = nullptr;
  const Node* node = nullptr;
  const Material* material = nullptr;  ///< This is null if it comes from above this aggregate.
  std::uint32_t pattern_frame = kNoIndex;
  std::uint32_t last_step = kNoIndex;
};

struct LoosePrimitive {
  BvhRef ref = 0;
  /// Around a bounded aggregate, in this aggregate's frame: a packet is spared the way in where it
  /// misses.
  std::optional<Sphere> ball;
};

/// A leaf of a mesh's BVH, in that tree's frame. Unused places hold NaN.
struct alignas(64) TriangleBlock {
  using Floats = std::array<float, kBvhWidth>;

  std::array<std::array<Floats, 3>, 3> vertices;  ///< The indices are the axis and then the corner.
  Floats doubt;  ///< More than the rounding in an edge's test, for a ray that enters the leaf.
};

/// A triangle's plane in the mesh's own frame: the points p with dot(normal, p) = offset.
struct alignas(32) Facet {
  std::array<double, 3> normal;  ///< A unit vector; NaN for a triangle with no area.
  double offset;
};

struct Aggregate {
  Extent extent;             ///< This holds all that is finite.
  std::vector<Extent> hull;  ///< A few that hold it together, for a close box when it is turned.
  bool is_unbounded = false;
  bool has_bvh = false;
  Bvh bvh;

  // For a subgraph. Each leaf of its BVH is the index of one primitive.
  NodePtr node;
  BigVector<Primitive> primitives;  ///< Their written order settles equal distances.
  std::vector<LoosePrimitive>
      loose;  ///< The primitives outside the BVH, which every ray intersects.
  std::vector<const Aggregate*>
      nested;  ///< The aggregates that its primitives stand for, each once.
  BigVector<RouteStep> steps;
  BigVector<Affine> matrices;          ///< The primitives point into this.
  std::vector<Affine> pattern_frames;  ///< Each takes this aggregate's frame to a solid texture's.
  /// A solid's operation. Any other subgraph has `Group`, and inside a solid acts as a union.
  GroupKind operation = GroupKind::Group;
  /// Each operand's first primitive, and then the end of the last's. A Difference's cutters are
  /// one operand.
  std::vector<std::uint32_t> operand_starts;

  // For a mesh. Each leaf of its BVH is the index of one block.
  std::shared_ptr<const Mesh> mesh;
  BigVector<TriangleBlock> blocks;
  // For each place in each block. A hit's `part` is such a place.
  BigVector<Facet> facets;
  BigVector<std::uint32_t> triangles;
};

// A hit on a solid has one of these bits in its part. It says which way the ray crosses the solid's
// surface, which on a cut face is not the way that it crosses the shape's.
constexpr std::uint32_t kEntersSolid = 1U << 31U;
constexpr std::uint32_t kLeavesSolid = 1U << 30U;

inline const Aggregate* nested_aggregate(const Primitive& primitive) {
  const auto* const* aggregate = std::get_if<const Aggregate*>(&primitive.geometry);
  return aggregate != nullptr ? *aggregate : nullptr;
}

/// A hit's part as the primitive's shape counts them: for a mesh, the index of its triangle.
inline std::uint32_t written_part(const Primitive& primitive, std::uint32_t part) {
  const Aggregate* mesh = nested_aggregate(primitive);
  part &= ~(kEntersSolid | kLeavesSolid);
  return mesh != nullptr ? mesh->triangles[part] : part;
}

}  // namespace nr
