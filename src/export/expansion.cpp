#include "export/expansion.h"

#include <fmt/core.h>

#include <unordered_map>

#include "base/diagnostic.h"
#include "base/text.h"
#include "scene/walk.h"

namespace nr {
namespace {

constexpr double kMostShapes = 1'000'000;
/// The courses' parsers load a mesh again for each use.
constexpr double kMostPrimitives = 100'000'000;

struct Tally {
  double shapes = 0;
  double primitives = 0;
};

using Tallies = std::unordered_map<const Node*, Tally>;

/// What the root and each definition draw. Unlike a node's summary, it leaves out what is flat.
Tallies tally_definitions(const Node& root) {
  Tallies tallies;
  for (const Node* body : definitions_bottom_up(root)) {
    Tally sum;
    walk_down(*body, [&](const Child& child) {
      const Node& node = *child.node;
      const bool is_shared = node.is(GroupKind::Definition);
      if (is_shared || node.shape() != nullptr) {
        const Tally part = is_shared ? tallies.at(&node) : Tally{1, node.summary().primitives};
        sum = {sum.shapes + part.shapes, sum.primitives + part.primitives};
      }
      return !is_shared && !node.is_flat();
    });
    tallies[body] = sum;
  }
  return tallies;
}

void refuse_more_than(double most, double count, std::string_view noun) {
  if (count > most) {
    fail(fmt::format(
        "with every instance expanded this scene has {}, and the limit of an export is {}; lower "
        "a count or a depth, with -D if it is a Param",
        counted(count, noun), grouped(most)));
  }
}

Paint paint_at(const Material& material, const Affine& world_from_frame, const Conventions& rules) {
  const bool follows =
      rules.patterns_follow_frame && std::holds_alternative<Pattern>(material.look);
  return {&material, follows ? inverse(world_from_frame).value_or(Affine{}) : Affine{}};
}

}  // namespace

Plane plane_in_world(const Plane& plane, const PlacedShape& placed) {
  const Affine& matrix = placed.world_from_local;
  const Normal normal = unit(normal_out_of(inverse(matrix).value_or(Affine{}), plane.normal));
  return {normal, dot(normal, matrix * as_point(plane.offset * as_vector(plane.normal)))};
}

std::vector<PlacedShape> expand_shapes(const Scene& scene) {
  const Tallies tallies = tally_definitions(*scene.root);
  const Tally& total = tallies.at(scene.root.get());
  refuse_more_than(kMostShapes, total.shapes, "shape");
  refuse_more_than(kMostPrimitives, total.primitives, "primitive");

  std::vector<PlacedShape> shapes;
  shapes.reserve(static_cast<std::size_t>(total.shapes));
  const auto visit = [&](const Child& child, std::uint32_t /*index*/,
                         const PlacedShape& above) -> std::optional<PlacedShape> {
    const Node& node = *child.node;
    if (node.is_flat() || (node.is(GroupKind::Definition) && tallies.at(&node).shapes == 0)) {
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
