#include "courses/export/geometry/expansion.h"

#include <unordered_map>

#include "courses/export/size_limits.h"
#include "scene/graph/walk.h"

namespace nr {
namespace {

using Tallies = std::unordered_map<const Node*, ExportSize>;

/// What the root and each definition draw. Unlike a node's summary, it leaves out what is flat.
Tallies tally_definitions(const Node& root) {
  Tallies tallies;
  for (const Node* body : definitions_bottom_up(root)) {
    ExportSize sum;
    walk_down(*body, [&](const Child& child) {
      const Node& node = *child.node;
      const bool is_shared = node.is(GroupKind::Definition);
      if (is_shared || node.shape() != nullptr) {
        const ExportSize part =
            is_shared ? tallies.at(&node) : ExportSize{1, node.summary().primitives};
        sum = {sum.objects + part.objects, sum.primitives + part.primitives};
      }
      return !is_shared && !node.is_singular();
    });
    tallies[body] = sum;
  }
  return tallies;
}

Paint paint_at(const Material& material, const Affine& world_from_frame, const Conventions& rules) {
  const bool follows =
      rules.patterns_follow_frame && std::holds_alternative<Pattern>(material.look);
  return {&material, follows ? inverse(world_from_frame).value_or(Affine{}) : Affine{}};
}

}  // namespace

std::vector<PlacedShape> expand_shapes(const Scene& scene) {
  const Tallies tallies = tally_definitions(*scene.root);
  const ExportSize& total = tallies.at(scene.root.get());
  refuse_too_many_shapes(total);

  std::vector<PlacedShape> shapes;
  shapes.reserve(static_cast<std::size_t>(total.objects));
  const auto visit = [&](const Child& child, std::uint32_t /*index*/,
                         const PlacedShape& above) -> std::optional<PlacedShape> {
    const Node& node = *child.node;
    if (node.is_singular() || (node.is(GroupKind::Definition) && tallies.at(&node).objects == 0)) {
      return std::nullopt;
    }
    PlacedShape here{&node, above.world_from_local * node.parent_from_local(), above.paint};
    if (child.material) {
      here.paint = paint_at(*child.material, above.world_from_local, scene.edition.conventions);
    }
    if (node.shape() != nullptr) {
      shapes.push_back(here);
    }
    return here;
  };
  walk_down(*scene.root, PlacedShape{}, visit);
  return shapes;
}

}  // namespace nr
