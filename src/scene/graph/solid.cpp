#include "scene/graph/solid.h"

#include <bit>

#include "math/hash.h"
#include "scene/graph/walk.h"

namespace nr {
namespace {

/// Returns the smallest ball around what two balls share. Its box is the overlap of theirs.
Extent lens_of(const Extent& a, const Extent& b) {
  const Bounds box = overlap_of(a.box, b.box);
  const double apart = length(b.center - a.center);
  const double along = (apart + (a.radius - b.radius) * (a.radius + b.radius) / apart) / 2;
  if (!(along > 0 && along < apart)) {
    const Extent& smaller = a.radius < b.radius ? a : b;
    return {box, smaller.center, smaller.radius};
  }
  const Point center = a.center + along / apart * (b.center - a.center);
  const double slack = 0x1p-18 * (a.radius + b.radius) + 0x1p-40 * magnitude(center);
  const double radius = std::sqrt(std::max(a.radius * a.radius - along * along, 0.0)) + slack;
  return {overlap_of(box, ball_bounds({}, center, radius)), center, radius};
}

}  // namespace

bool is_operand(const Node& child) {
  const Summary summary = child.summary();
  if (summary.primitives > 0 || !child.is_group()) {
    return child.shape() != nullptr || summary.primitives > 0;
  }
  const bool is_landmark = child.is(GroupKind::Transform) && child.children().empty();
  return !is_landmark && summary.lights == 0 && !summary.has_camera && !summary.has_background;
}

Extent common_extent(std::span<const Extent> extents) {
  Extent common = extents.front();
  for (const Extent& extent : extents.subspan(1)) {
    common = lens_of(common, extent);
  }
  const Extent of_box = extent_of(common.box);
  return common.radius < of_box.radius ? common : of_box;
}

Extent extent_below(const Plane& plane, const Extent& extent) {
  if (extent.box.empty()) {
    return extent;
  }
  const Vector up = as_vector(plane.normal);
  const Bounds& box = extent.box;
  const Point lowest{(up.x > 0 ? box.min : box.max).x, (up.y > 0 ? box.min : box.max).y,
                     (up.z > 0 ? box.min : box.max).z};
  const double depth = plane.offset - dot(plane.normal, lowest);
  if (depth < 0) {
    return {};
  }
  // The plane cuts each edge from the lowest corner, or passes it by.
  const double slack = 0x1p-40 * (magnitude(lowest) + std::abs(plane.offset));
  const auto far = [&](std::size_t axis) {
    const double side = box.size()[axis];
    const double kept = std::min(side, (depth + slack) / std::abs(up[axis]));
    return !(kept < side) ? (up[axis] > 0 ? box.max : box.min)[axis]
                          : lowest[axis] + (up[axis] > 0 ? kept : -kept);
  };
  Bounds below{lowest, lowest};
  below.include(Point{far(0), far(1), far(2)});
  return common_extent(std::array{extent, extent_of(below)});
}

// The hashes of the edges cancel in pairs, so no table of them is needed.
bool is_closed(const Mesh& mesh) {
  const auto hash_of = [](Point point) {
    std::uint64_t hash = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      hash = hash_in(hash, std::bit_cast<std::uint64_t>(point[axis] + 0.0));  // -0 hashes as 0.
    }
    return hash;
  };
  const auto edge = [](std::uint64_t from, std::uint64_t to) {
    return hash_in(hash_in(0, from), to) - hash_in(hash_in(0, to), from);
  };
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [first, second, third] = mesh.vertices_of(i);
    const std::array corners{hash_of(first), hash_of(second), hash_of(third)};
    sum +=
        edge(corners[0], corners[1]) + edge(corners[1], corners[2]) + edge(corners[2], corners[0]);
  }
  return sum == 0;
}

const Node* OpenShapeFinder::first_in(const Node& solid) {
  const Node* found = nullptr;
  walk_down(solid, [&](const Child& child) {
    const Node& node = *child.node;
    if (found != nullptr || node.is_solid() || node.summary().primitives == 0) {
      return false;
    }
    if (node.is(GroupKind::Definition)) {
      if (!searched_.insert(&node).second) {
        return false;
      }
      kept_.push_back(child.node);
    }
    found = node.shape() != nullptr && is_open(node) ? &node : nullptr;
    return true;
  });
  return found;
}

bool OpenShapeFinder::is_open(const Node& leaf) {
  const Shape& shape = *leaf.shape();
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
    if (!searched_.insert(mesh->mesh.get()).second) {
      return false;
    }
    kept_.emplace_back(&leaf);
    return !is_closed(*mesh->mesh);
  }
  return !std::holds_alternative<Plane>(shape) && !enclosed_volume(shape, nullptr);
}

}  // namespace nr
