#include "accel/build/draft.h"

#include <cassert>

#include "scene/graph/solid.h"
#include "scene/graph/walk.h"

namespace nr {
namespace {

/// What holds for the children of a group, on the way down.
struct Above {
  Affine aggregate_from_local;
  const Material* material = nullptr;
  std::uint32_t pattern_frame = kNoIndex;
  std::uint32_t step = kNoIndex;
  int depth_left = 0;
};

template <class List>
std::uint32_t last_index(const List& list) {
  return static_cast<std::uint32_t>(list.size() - 1);
}

/// Moves a sphere or a plane into the aggregate's frame, where it stays the same kind of shape.
void fold_transform(const Shape& shape, const Affine& aggregate_from_local,
                    const Affine& local_from_aggregate, Primitive& primitive) {
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    if (const std::optional<double> scale = uniform_scale(aggregate_from_local)) {
      primitive.geometry = Sphere{aggregate_from_local * sphere->center, *scale * sphere->radius};
    }
  } else if (const auto* plane = std::get_if<Plane>(&shape)) {
    const Normal normal = normal_out_of(local_from_aggregate, plane->normal);
    const double offset = plane->offset - dot(plane->normal, local_from_aggregate.translation);
    primitive.geometry = Plane{unit(normal), offset / length(normal)};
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
  Lister(Draft& draft, const Inlining& inlining, bool is_root)
      : is_root_(is_root), draft_(draft), aggregate_(*draft.aggregate), inlining_(inlining) {}

  std::optional<Above> visit(const Child& child, std::uint32_t index, Above here) {
    const Node& node = *child.node;
    if (here.step == kNoIndex && is_solid(aggregate_.operation) && is_operand(node)) {
      start_operand();
    }
    if (node.summary().primitives == 0 || node.is_singular()) {
      return std::nullopt;
    }
    aggregate_.steps.push_back({here.step, index});
    here.step = last_index(aggregate_.steps);
    if (child.material) {
      paint(*child.material, here);
    }
    if (const Shape* shape = node.shape()) {
      add_shape(node, *shape, here);
      return std::nullopt;
    }
    here.aggregate_from_local = here.aggregate_from_local * node.parent_from_local();
    if (inlining_.keeps_apart(node, *aggregate_.node, here.depth_left)) {
      add_link(node, here, {0, here.aggregate_from_local, child.node, nullptr});
      return std::nullopt;
    }
    here.depth_left -= node.is(GroupKind::Definition) ? 1 : 0;
    return here;
  }

  /// The matrices no longer move, so the primitives can now point at them.
  void finish() {
    assert(with_matrices_.size() == aggregate_.matrices.size() &&
           with_matrices_.size() == draft_.extents.size());
    if (is_solid(aggregate_.operation)) {
      aggregate_.operand_starts.push_back(static_cast<std::uint32_t>(aggregate_.primitives.size()));
    }
    for (std::size_t i = 0; i < with_matrices_.size(); ++i) {
      aggregate_.primitives[with_matrices_[i]].local_from_aggregate = &aggregate_.matrices[i];
    }
  }

 private:
  void start_operand() {
    const std::size_t most = aggregate_.operation == GroupKind::Union        ? 1
                             : aggregate_.operation == GroupKind::Difference ? 2
                                                                             : SIZE_MAX;
    if (aggregate_.operand_starts.size() < most) {
      aggregate_.operand_starts.push_back(static_cast<std::uint32_t>(aggregate_.primitives.size()));
    }
  }

  void paint(const Material& material, Above& here) {
    here.material = &material;
    here.pattern_frame = kNoIndex;
    if (std::holds_alternative<Pattern>(material.look)) {
      const Affine frame = inverse(here.aggregate_from_local).value_or(Affine{});
      if (aggregate_.pattern_frames.empty() || aggregate_.pattern_frames.back() != frame) {
        aggregate_.pattern_frames.push_back(frame);
      }
      here.pattern_frame = last_index(aggregate_.pattern_frames);
    }
  }

  /// Returns false when the transforms together are too small to invert, and so too small to see.
  bool add_primitive(const Node& node, const Above& here) {
    const std::optional<Affine> local_from_aggregate = inverse(here.aggregate_from_local);
    if (!local_from_aggregate) {
      return false;
    }
    const Shape* shape = node.shape();
    Primitive& primitive = aggregate_.primitives.emplace_back(
        Primitive{shape, nullptr, &node, here.material, here.pattern_frame, here.step});
    if (shape != nullptr) {
      fold_transform(*shape, here.aggregate_from_local, *local_from_aggregate, primitive);
    }
    const bool may_have_texture = here.material != nullptr ? here.material->has_texture : !is_root_;
    if (may_have_texture || !std::holds_alternative<Sphere>(primitive.geometry)) {
      with_matrices_.push_back(last_index(aggregate_.primitives));
      aggregate_.matrices.push_back(*local_from_aggregate);
      draft_.extents.push_back(shape != nullptr ? quick_extent(*shape, here.aggregate_from_local)
                                                : Extent{});
    }
    return true;
  }

  void add_link(const Node& node, const Above& here, Link link) {
    if (add_primitive(node, here)) {
      link.primitive = last_index(aggregate_.primitives);
      draft_.links.push_back(std::move(link));
    }
  }

  void add_shape(const Node& node, const Shape& shape, const Above& here) {
    if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
      add_link(node, here, {0, here.aggregate_from_local, nullptr, mesh->mesh});
    } else if (!is_empty(shape)) {
      add_primitive(node, here);
    }
  }

  bool is_root_;  ///< No material comes from above the root.
  std::vector<std::uint32_t> with_matrices_;
  Draft& draft_;
  Aggregate& aggregate_;
  const Inlining& inlining_;
};

}  // namespace

Draft draft_subgraph(NodePtr top, const Inlining& inlining, bool is_root) {
  Draft draft;
  draft.aggregate->operation = top->is_solid() ? top->group_kind() : GroupKind::Group;
  draft.aggregate->node = std::move(top);
  // Most children are one primitive or more, and growing a large list costs as much as filling it.
  const std::size_t likely_primitives = widest_fan(*draft.aggregate->node);
  draft.aggregate->primitives.reserve(likely_primitives);
  draft.aggregate->steps.reserve(2 * likely_primitives);
  draft.aggregate->matrices.reserve(likely_primitives);
  draft.extents.reserve(likely_primitives);
  Above at_top;
  at_top.depth_left = inlining.depth_for(*draft.aggregate->node);
  Lister lister(draft, inlining, is_root);
  walk_down(*draft.aggregate->node, at_top,
            [&](const Child& child, std::uint32_t index, const Above& above) {
              return lister.visit(child, index, above);
            });
  lister.finish();
  return draft;
}

Draft draft_mesh(std::shared_ptr<const Mesh> mesh) {
  Draft draft;
  draft.aggregate->mesh = std::move(mesh);
  return draft;
}

}  // namespace nr
