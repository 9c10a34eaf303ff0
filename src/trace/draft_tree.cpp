// A draft's extent and its BVH.

#include <algorithm>

#include "trace/draft.h"
#include "trace/mesh_tree.h"

namespace nr {
namespace {

/// A BVH's frame takes differences of coordinates, which must not overflow.
bool fits_a_tree(const Bounds& box) {
  constexpr double kFarthest = 1e300;
  return !box.empty() && is_finite(box.min) && is_finite(box.max) &&
         std::max(magnitude(box.min), magnitude(box.max)) < kFarthest;
}

bool is_bounded(const Item& item, const Extent& extent) {
  const auto* const* nested = std::get_if<const Level*>(&item.geometry);
  return fits_a_tree(extent.box) && (nested == nullptr || !(*nested)->is_unbounded);
}

/// A level in which everything is flat, or of no size.
bool is_empty(const Item& item) {
  const auto* const* nested = std::get_if<const Level*>(&item.geometry);
  return nested != nullptr && (*nested)->extent.box.empty() && !(*nested)->is_unbounded;
}

std::optional<Sphere> ball_around(const Item& item, const Extent& extent) {
  if (!std::holds_alternative<const Level*>(item.geometry) || !is_bounded(item, extent)) {
    return std::nullopt;
  }
  return Sphere{extent.center, 1.001 * extent.radius + 0x1p-40 * magnitude(extent.center)};
}

std::vector<std::uint32_t> bounded_items(const Draft& draft) {
  std::vector<std::uint32_t> bounded;
  for (std::uint32_t i = 0; i < draft.extents.size(); ++i) {
    if (is_bounded(draft.level->items[i], draft.extents[i])) {
      bounded.push_back(i);
    }
  }
  return bounded;
}

BvhRef ref_of_item(const Level& level, std::uint32_t index) {
  return index | kLeaf |
         (std::holds_alternative<const Level*>(level.items[index].geometry) ? kDoor : 0);
}

/// Items that are written together tend to lie together, so each part is a run of them.
std::vector<Extent> hull_of(const Draft& draft, const std::vector<std::uint32_t>& bounded) {
  constexpr std::size_t kMostParts = 48;
  const std::size_t parts = std::min(kMostParts, bounded.size());
  std::vector<Extent> hull;
  for (std::size_t part = 0; part < parts; ++part) {
    const std::size_t first = part * bounded.size() / parts;
    hull.push_back(extent_around((part + 1) * bounded.size() / parts - first,
                                 [&](std::size_t i) { return draft.extents[bounded[first + i]]; }));
  }
  return hull;
}

Extent extent_of_link(const Link& link, const Level& nested, bool is_worth_care) {
  Extent extent = link.level_from_local * nested.extent;
  const Affine& m = link.level_from_local;
  const bool is_turned = m.rows[0].y != 0 || m.rows[0].z != 0 || m.rows[1].z != 0;
  if (is_worth_care && is_turned && !nested.hull.empty()) {
    extent.box = {};
    for (const Extent& part : nested.hull) {
      extent.box.include((m * part).box);
    }
  }
  return extent;
}

void build_item_tree(const Draft& draft) {
  Level& level = *draft.level;
  const std::vector<std::uint32_t> bounded = bounded_items(draft);
  level.has_bvh = bounded.size() > 1;
  for (std::uint32_t i = 0; i < level.items.size(); ++i) {
    const bool is_in_tree = level.has_bvh && is_bounded(level.items[i], draft.extents[i]);
    if (!is_in_tree && !is_empty(level.items[i])) {
      level.loose.push_back({ref_of_item(level, i), ball_around(level.items[i], draft.extents[i])});
    }
  }
  if (!level.has_bvh) {
    return;
  }
  BuiltBvh built = build_bvh(
      bounded.size(), [&](std::size_t i) { return draft.extents[bounded[i]].box; },
      level.extent.box, 1);
  for (BvhNode& node : built.bvh.nodes) {
    for (BvhRef& child : node.children) {
      child =
          (child & kLeaf) != 0 ? ref_of_item(level, bounded[built.order[index_in(child)]]) : child;
    }
  }
  level.bvh = std::move(built.bvh);
}

}  // namespace

void measure(Draft& draft) {
  Level& level = *draft.level;
  if (level.mesh) {
    level.extent = extent_of(level.mesh->bounds);
    return;
  }
  constexpr std::size_t kMostCarefulLinks = 2'000;
  for (const Link& link : draft.links) {
    const Level& nested = *std::get<const Level*>(level.items[link.item].geometry);
    draft.extents[link.item] =
        extent_of_link(link, nested, draft.links.size() <= kMostCarefulLinks);
    level.nested.push_back(&nested);
  }
  std::sort(level.nested.begin(), level.nested.end(), std::less());
  level.nested.erase(std::unique(level.nested.begin(), level.nested.end()), level.nested.end());
  level.nested.shrink_to_fit();
  const std::vector<std::uint32_t> bounded = bounded_items(draft);
  level.extent =
      extent_around(bounded.size(), [&](std::size_t i) { return draft.extents[bounded[i]]; });
  level.hull = hull_of(draft, bounded);
  const auto empties = std::count_if(level.items.begin(), level.items.end(), is_empty);
  level.is_unbounded = bounded.size() + static_cast<std::size_t>(empties) < level.items.size();
}

void build_tree(const Draft& draft) {
  if (!draft.level->mesh) {
    build_item_tree(draft);
  } else if (fits_a_tree(draft.level->mesh->bounds)) {
    build_mesh_tree(*draft.level);
  }
}

}  // namespace nr
