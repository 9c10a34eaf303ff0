#include "trace/draft.h"

#include "base/overloaded.h"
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

/// The children of the node, or of a group right below it.
std::size_t widest_fan(const Node& top) {
  constexpr std::size_t kFew = 16;
  std::size_t widest = top.children().size();
  for (const Child& child : top.children().first(std::min(widest, kFew))) {
    widest = std::max(widest, child.node->children().size() + top.children().size());
  }
  return widest;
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

}  // namespace

Draft draft_subgraph(NodePtr top, const Inlining& inlining) {
  Draft draft;
  draft.level->node = std::move(top);
  // Most children are one item or more, and growing a large list costs as much as filling it.
  const std::size_t likely_items = widest_fan(*draft.level->node);
  draft.level->items.reserve(likely_items);
  draft.level->steps.reserve(2 * likely_items);
  draft.extents.reserve(likely_items);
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

}  // namespace nr
