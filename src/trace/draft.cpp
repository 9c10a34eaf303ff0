#include "trace/draft.h"

#include <algorithm>

#include "base/overloaded.h"
#include "base/parallel.h"
#include "scene/walk.h"

namespace nr {
namespace {

/// What holds for the children of a group, on the way down.
struct Above {
  Affine level_from_local;
  const Material* material = nullptr;
  std::uint32_t pattern_frame = kNoIndex;
  std::uint32_t step = kNoIndex;
  int depth_left = 0;
};

template <class List>
std::uint32_t last_index(const List& list) {
  return static_cast<std::uint32_t>(list.size() - 1);
}

bool has_no_size(const Shape& shape) {
  return std::visit(Overloaded{
                        [](const Sphere& sphere) { return sphere.radius == 0; },
                        [](const Cone& cone) { return cone.base_radius + cone.top_radius == 0; },
                        [](const Capsule& capsule) { return capsule.radius == 0; },
                        [](const Disk& disk) { return disk.radius == 0; },
                        [](const Torus& torus) { return torus.minor == 0; },
                        [](const Box& box) { return box.min == box.max; },
                        [](const auto& /*other*/) { return false; },
                    },
                    shape);
}

/// Moves a sphere or a plane into the level's frame, where it stays the same kind of shape.
void fold_transform(const Shape& shape, const Affine& level_from_local, Item& item) {
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    if (const std::optional<double> scale = uniform_scale(level_from_local)) {
      item.geometry = Sphere{level_from_local * sphere->center, *scale * sphere->radius};
    }
  } else if (const auto* plane = std::get_if<Plane>(&shape)) {
    const Normal normal = normal_out_of(item.local_from_level, plane->normal);
    const double offset = plane->offset - dot(plane->normal, item.local_from_level.translation);
    item.geometry = Plane{unit(normal), offset / length(normal)};
  }
}

class Lister {
 public:
  Lister(Draft& draft, const Inlining& inlining)
      : draft_(draft), level_(*draft.level), inlining_(inlining) {}

  std::optional<Above> visit(const Child& child, std::uint32_t index, Above here) {
    const Node& node = *child.node;
    if (node.summary().primitives == 0 || node.is_flat()) {
      return std::nullopt;
    }
    level_.steps.push_back({here.step, index});
    here.step = last_index(level_.steps);
    if (child.material) {
      paint(*child.material, here);
    }
    if (const Shape* shape = node.shape()) {
      add_shape(node, *shape, here);
      return std::nullopt;
    }
    here.level_from_local = here.level_from_local * node.parent_from_local();
    if (inlining_.keeps_apart(node, *level_.node, here.depth_left)) {
      add_link(node, here, {0, here.level_from_local, child.node, nullptr});
      return std::nullopt;
    }
    here.depth_left -= node.is(GroupKind::Definition) ? 1 : 0;
    return here;
  }

 private:
  void paint(const Material& material, Above& here) {
    here.material = &material;
    here.pattern_frame = kNoIndex;
    if (std::holds_alternative<Pattern>(material.look)) {
      const Affine frame = inverse(here.level_from_local).value_or(Affine{});
      if (level_.pattern_frames.empty() || level_.pattern_frames.back() != frame) {
        level_.pattern_frames.push_back(frame);
      }
      here.pattern_frame = last_index(level_.pattern_frames);
    }
  }

  /// Null when the transforms together are too small to invert, and so too small to see.
  Item* add_item(const Node& node, const Above& here) {
    const std::optional<Affine> local_from_level = inverse(here.level_from_local);
    if (!local_from_level) {
      return nullptr;
    }
    draft_.extents.emplace_back();
    return &level_.items.emplace_back(
        Item{node.shape(), *local_from_level, &node, here.material, here.pattern_frame, here.step});
  }

  void add_link(const Node& node, const Above& here, Link link) {
    if (add_item(node, here) != nullptr) {
      link.item = last_index(level_.items);
      draft_.links.push_back(std::move(link));
    }
  }

  void add_shape(const Node& node, const Shape& shape, const Above& here) {
    if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
      return add_link(node, here, {0, here.level_from_local, nullptr, mesh->mesh});
    }
    if (Item* item = has_no_size(shape) ? nullptr : add_item(node, here)) {
      fold_transform(shape, here.level_from_local, *item);
      draft_.extents.back() = quick_extent(shape, here.level_from_local);
    }
  }

  Draft& draft_;
  Level& level_;
  const Inlining& inlining_;
};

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

TriangleBlock block_of(std::span<const std::uint32_t> triangles, const Mesh& mesh,
                       const BvhFrame& frame) {
  TriangleBlock block{};
  double size = 0;
  for (std::size_t i = 0; i < kBvhWidth; ++i) {
    const bool is_used = i < triangles.size();
    block.triangles[i] = is_used ? triangles[i] : 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vector vertex = frame.of(mesh.positions[mesh.triangles[block.triangles[i]][corner]]);
      size = std::max(size, is_used ? magnitude(vertex) : 0);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        block.vertices[corner][axis][i] = is_used ? static_cast<float>(vertex[axis]) : NAN;
      }
    }
  }
  block.count = static_cast<std::uint32_t>(triangles.size());
  block.blur = static_cast<float>(0x1p-18 * size + 0x1p-40);
  return block;
}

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
  parallel_runs(level.blocks.size(), 1024, [&](std::size_t first, std::size_t last) {
    for (std::size_t leaf = first; leaf < last; ++leaf) {
      const auto triangles =
          std::span(built.order).subspan(starts[leaf], starts[leaf + 1] - starts[leaf]);
      level.blocks[leaf] = block_of(triangles, mesh, built.bvh.frame);
    }
  });
  level.bvh = std::move(built.bvh);
  level.has_bvh = true;
}

void build_item_tree(const Draft& draft) {
  Level& level = *draft.level;
  const std::vector<std::uint32_t> bounded = bounded_items(draft);
  level.has_bvh = bounded.size() > 1;
  for (std::uint32_t i = 0; i < level.items.size(); ++i) {
    const bool is_in_tree = level.has_bvh && is_bounded(level.items[i], draft.extents[i]);
    if (!is_in_tree && !is_empty(level.items[i])) {
      level.loose.push_back({i, ball_around(level.items[i], draft.extents[i])});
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
      child = (child & kLeaf) != 0 ? kLeaf | bounded[built.order[child & ~kLeaf]] : child;
    }
  }
  level.bvh = std::move(built.bvh);
}

}  // namespace

Draft draft_subgraph(NodePtr top, const Inlining& inlining) {
  Draft draft;
  draft.level->node = std::move(top);
  Above at_top;
  at_top.depth_left = inlining.depth_for(*draft.level->node);
  Lister lister(draft, inlining);
  walk_down(*draft.level->node, at_top,
            [&](const Child& child, std::uint32_t index, const Above& above) {
              return lister.visit(child, index, above);
            });
  return draft;
}

Draft draft_mesh(std::shared_ptr<const Mesh> mesh) {
  Draft draft;
  draft.level->mesh = std::move(mesh);
  return draft;
}

void measure(Draft& draft) {
  Level& level = *draft.level;
  if (level.mesh) {
    level.extent = extent_of(level.mesh->bounds);
    return;
  }
  for (const Link& link : draft.links) {
    const Level& nested = *std::get<const Level*>(level.items[link.item].geometry);
    draft.extents[link.item] = link.level_from_local * nested.extent;
    level.nested.push_back(&nested);
  }
  std::sort(level.nested.begin(), level.nested.end(), std::less());
  level.nested.erase(std::unique(level.nested.begin(), level.nested.end()), level.nested.end());
  level.nested.shrink_to_fit();
  const std::vector<std::uint32_t> bounded = bounded_items(draft);
  level.extent =
      extent_around(bounded.size(), [&](std::size_t i) { return draft.extents[bounded[i]]; });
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
