// A draft's extent and its BVH.

#include <algorithm>

#include "accel/build/draft.h"
#include "accel/build/mesh_tree.h"
#include "scene/graph/solid.h"

namespace nr {
namespace {

/// A BVH's frame takes differences of coordinates, which must not overflow.
bool fits_a_tree(const Bounds& box) {
  constexpr double kFarthest = 1e300;
  return !box.empty() && is_finite(box.min) && is_finite(box.max) &&
         std::max(magnitude(box.min), magnitude(box.max)) < kFarthest;
}

bool is_bounded(const Primitive& primitive, const Extent& extent) {
  const auto* const* nested = std::get_if<const Aggregate*>(&primitive.geometry);
  return fits_a_tree(extent.box) && (nested == nullptr || !(*nested)->is_unbounded);
}

/// An aggregate in which everything is flat, or of no size.
bool is_empty_aggregate(const Primitive& primitive) {
  const auto* const* nested = std::get_if<const Aggregate*>(&primitive.geometry);
  return nested != nullptr && (*nested)->extent.box.empty() && !(*nested)->is_unbounded;
}

std::optional<Sphere> ball_around(const Primitive& primitive, const Extent& extent) {
  if (!std::holds_alternative<const Aggregate*>(primitive.geometry) ||
      !is_bounded(primitive, extent)) {
    return std::nullopt;
  }
  return Sphere{extent.center, 1.001 * extent.radius + 0x1p-40 * magnitude(extent.center)};
}

/// Also notes whether anything is left out that a ray could hit.
void list_bounded(Draft& draft) {
  Aggregate& aggregate = *draft.aggregate;
  draft.bounded.reserve(aggregate.primitives.size());
  for (std::uint32_t i = 0; i < aggregate.primitives.size(); ++i) {
    if (is_bounded(aggregate.primitives[i], draft.extent_of_primitive(i))) {
      draft.bounded.push_back(i);
    } else if (!is_empty_aggregate(aggregate.primitives[i])) {
      aggregate.is_unbounded = true;
    }
  }
}

BvhRef ref_of_primitive(const Aggregate& aggregate, std::uint32_t index) {
  const Aggregate* nested = nested_aggregate(aggregate.primitives[index]);
  return index | kLeaf | (nested != nullptr && !is_solid(nested->operation) ? kInstanceFlag : 0);
}

/// Returns none if one of the operand's primitives has no bounds.
std::optional<Extent> extent_of_operand(const Draft& draft, std::size_t operand) {
  const Aggregate& aggregate = *draft.aggregate;
  std::vector<Extent> parts;
  for (std::uint32_t i = aggregate.operand_starts[operand];
       i < aggregate.operand_starts[operand + 1]; ++i) {
    if (is_bounded(aggregate.primitives[i], draft.extent_of_primitive(i))) {
      parts.push_back(draft.extent_of_primitive(i));
    } else if (!is_empty_aggregate(aggregate.primitives[i])) {
      return std::nullopt;
    }
  }
  return extent_around(parts.size(), [&](std::size_t i) { return parts[i]; });
}

/// A plane narrows the box if it is a cutter, or the whole of an operand that is kept.
void clip_by_planes(Aggregate& solid) {
  const std::vector<std::uint32_t>& starts = solid.operand_starts;
  for (std::size_t operand = 0; operand + 1 < starts.size(); ++operand) {
    const bool is_cutter = solid.operation == GroupKind::Difference && operand > 0;
    for (std::uint32_t i = starts[operand]; i < starts[operand + 1]; ++i) {
      const auto* plane = std::get_if<Plane>(&solid.primitives[i].geometry);
      if (plane != nullptr && (is_cutter || starts[operand + 1] - starts[operand] == 1)) {
        solid.extent =
            extent_below(is_cutter ? Plane{-plane->normal, -plane->offset} : *plane, solid.extent);
      }
    }
  }
}

/// A Difference lies within its first operand, and an Intersection within each. Returns whether
/// that gives it bounds.
bool clip_solid(Draft& draft) {
  Aggregate& aggregate = *draft.aggregate;
  const std::size_t operands = aggregate.operand_starts.size() - 1;
  std::vector<Extent> limits;
  for (std::size_t i = 0; i < (aggregate.operation == GroupKind::Difference ? 1 : operands); ++i) {
    if (const std::optional<Extent> extent = extent_of_operand(draft, i)) {
      limits.push_back(*extent);
    }
  }
  if (limits.empty()) {
    return false;
  }
  aggregate.extent = common_extent(limits);
  clip_by_planes(aggregate);
  aggregate.is_unbounded = false;
  draft.is_clipped = true;
  // What only touches the box may still coincide with one of the solid's faces.
  const Bounds& box = aggregate.extent.box;
  const double slack = 0x1p-30 * std::max(magnitude(box.min), magnitude(box.max));
  std::erase_if(draft.bounded, [&](std::uint32_t index) {
    const Bounds own = draft.extent_of_primitive(index).box;
    const auto is_apart = [&](std::size_t axis) {
      return own.min[axis] > box.max[axis] + slack || own.max[axis] < box.min[axis] - slack;
    };
    return box.empty() || is_apart(0) || is_apart(1) || is_apart(2);
  });
  return true;
}

Bounds box_in_tree(const Draft& draft, std::uint32_t index) {
  const Bounds own = draft.extent_of_primitive(index).box;
  if (!draft.is_clipped) {
    return own;
  }
  const Bounds& box = draft.aggregate->extent.box;
  const auto within = [&](Point point) {
    return Point{std::clamp(point.x, box.min.x, box.max.x),
                 std::clamp(point.y, box.min.y, box.max.y),
                 std::clamp(point.z, box.min.z, box.max.z)};
  };
  return {within(own.min), within(own.max)};
}

/// Primitives that are written together tend to lie together, so each part is a run of them.
std::vector<Extent> hull_of(const Draft& draft) {
  constexpr std::size_t kMostParts = 48;
  const std::vector<std::uint32_t>& bounded = draft.bounded;
  const std::size_t parts = std::min(kMostParts, bounded.size());
  std::vector<Extent> hull;
  for (std::size_t part = 0; part < parts; ++part) {
    const std::size_t first = part * bounded.size() / parts;
    hull.push_back(extent_around((part + 1) * bounded.size() / parts - first, [&](std::size_t i) {
      return draft.extent_of_primitive(bounded[first + i]);
    }));
  }
  return hull;
}

Extent extent_of_link(const Link& link, const Aggregate& nested, bool is_worth_care) {
  Extent extent = link.aggregate_from_local * nested.extent;
  const Affine& m = link.aggregate_from_local;
  const bool is_turned = m.rows[0].y != 0 || m.rows[0].z != 0 || m.rows[1].z != 0;
  if (is_worth_care && is_turned && !nested.hull.empty()) {
    extent.box = {};
    for (const Extent& part : nested.hull) {
      extent.box.include((m * part).box);
    }
  }
  return extent;
}

void build_primitive_tree(const Draft& draft) {
  Aggregate& aggregate = *draft.aggregate;
  const std::vector<std::uint32_t>& bounded = draft.bounded;
  aggregate.has_bvh = bounded.size() > 1;
  auto next_bounded = bounded.begin();
  for (std::uint32_t i = 0; i < aggregate.primitives.size(); ++i) {
    const Primitive& primitive = aggregate.primitives[i];
    const bool is_listed = next_bounded != bounded.end() && *next_bounded == i;
    next_bounded += is_listed ? 1 : 0;
    if (is_listed ? !aggregate.has_bvh
                  : !is_empty_aggregate(primitive) &&
                        !is_bounded(primitive, draft.extent_of_primitive(i))) {
      aggregate.loose.push_back(
          {ref_of_primitive(aggregate, i), ball_around(primitive, draft.extent_of_primitive(i))});
    }
  }
  if (!aggregate.has_bvh) {
    return;
  }
  BuiltBvh built = build_bvh(
      bounded.size(), [&](std::size_t i) { return box_in_tree(draft, bounded[i]); },
      aggregate.extent.box, 1);
  for (BvhNode& node : built.bvh.nodes) {
    for (BvhRef& child : node.children) {
      child = (child & kLeaf) != 0
                  ? ref_of_primitive(aggregate, bounded[built.order[index_in(child)]])
                  : child;
    }
  }
  aggregate.bvh = std::move(built.bvh);
}

}  // namespace

void measure(Draft& draft) {
  Aggregate& aggregate = *draft.aggregate;
  if (aggregate.mesh) {
    aggregate.extent = extent_of(aggregate.mesh->bounds);
    return;
  }
  constexpr std::size_t kMostCarefulLinks = 2'000;
  for (const Link& link : draft.links) {
    const Aggregate& nested =
        *std::get<const Aggregate*>(aggregate.primitives[link.primitive].geometry);
    draft.stored_extent(link.primitive) =
        extent_of_link(link, nested, draft.links.size() <= kMostCarefulLinks);
    aggregate.nested.push_back(&nested);
  }
  std::sort(aggregate.nested.begin(), aggregate.nested.end(), std::less());
  aggregate.nested.erase(std::unique(aggregate.nested.begin(), aggregate.nested.end()),
                         aggregate.nested.end());
  aggregate.nested.shrink_to_fit();
  list_bounded(draft);
  const bool is_cut = aggregate.operation == GroupKind::Intersection ||
                      aggregate.operation == GroupKind::Difference;
  if (is_cut && clip_solid(draft)) {
    return;
  }
  aggregate.extent = extent_around(draft.bounded.size(), [&](std::size_t i) {
    return draft.extent_of_primitive(draft.bounded[i]);
  });
  aggregate.hull = hull_of(draft);
}

void build_tree(const Draft& draft) {
  if (!draft.aggregate->mesh) {
    build_primitive_tree(draft);
  } else if (fits_a_tree(draft.aggregate->mesh->bounds)) {
    build_mesh_tree(*draft.aggregate);
  }
}

}  // namespace nr
