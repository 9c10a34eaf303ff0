#include "exports/flatten.h"

#include <fmt/format.h>

#include "base/text.h"

namespace nr {

std::vector<PlacedGeometry> flatten(std::span<const Child> children, Geometries& geometries) {
  struct Open {
    std::span<const Child> rest;
    MaterialPtr material;
    Affine matrix;
  };
  std::vector<PlacedGeometry> all;
  std::size_t copies = 0;
  for (std::vector<Open> open{{children, nullptr, {}}}; !open.empty();) {
    if (open.back().rest.empty()) {
      open.pop_back();
      continue;
    }
    Open& top = open.back();
    const Child& child = top.rest.front();
    top.rest = top.rest.subspan(1);
    const MaterialPtr material = child.material ? child.material : top.material;
    if (child.node->is_singular() || child.node->summary().primitives == 0) {
      continue;
    }
    const Node& node = geometries.without_solid(*child.node);
    if (node.is_group()) {
      open.push_back({node.children(), material, top.matrix * node.parent_from_local()});
      continue;
    }
    check_exported_copies(++copies, node.span());
    if (std::optional<PlacedGeometry> placed = geometries.place(node, material)) {
      placed->matrix = top.matrix * placed->matrix;
      all.push_back(std::move(*placed));
    }
  }
  return all;
}

void check_exported_copies(std::size_t count, const Span& span) {
  constexpr std::size_t kMostCopies = 2'000'000;
  if (count > kMostCopies) {
    fail(span, fmt::format("with its instances expanded, this scene has more than {}, which is the "
                           "limit of an export",
                           counted(kMostCopies, "shape")));
  }
}

}  // namespace nr
