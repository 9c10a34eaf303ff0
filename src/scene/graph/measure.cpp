#include "scene/graph/measure.h"

#include <algorithm>
#include <unordered_map>

#include "scene/graph/solid.h"
#include "scene/graph/walk.h"

namespace nr {
namespace {

double triangles_of(const Node& node) {
  const Shape* shape = node.shape();
  const bool has_triangles = shape != nullptr && (std::holds_alternative<Triangle>(*shape) ||
                                                  std::holds_alternative<MeshShape>(*shape));
  return has_triangles ? node.summary().primitives : 0;
}

int depth_of(const std::vector<const Node*>& bodies) {
  std::unordered_map<const Node*, int> depths;
  for (const Node* body : bodies) {
    int deepest = 0;
    walk_down(*body, 0,
              [&](const Child& child, std::uint32_t /*index*/, int above) -> std::optional<int> {
                const bool is_shared = child.node->is(GroupKind::Definition);
                deepest = std::max(deepest, above + (is_shared ? depths.at(child.node.get()) : 1));
                return is_shared ? std::nullopt : std::optional(above + 1);
              });
    depths[body] = deepest;
  }
  return depths.at(bodies.back());
}

double area_of(const std::array<Point, 3>& vertices, const Affine& m) {
  return length(cross(m * (vertices[1] - vertices[0]), m * (vertices[2] - vertices[0]))) / 2;
}

double area_of(const Shape& shape, const Affine& m) {
  double area = 0;
  if (const auto* triangle = std::get_if<Triangle>(&shape)) {
    area = area_of(triangle->vertices, m);
  } else if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
    for (std::size_t i = 0; i < mesh->mesh->triangles.size(); ++i) {
      area += area_of(mesh->mesh->vertices_of(i), m);
    }
  }
  return area;
}

/// Calls `visit(node, top_from_local)` for what is drawn below `top`, going on where it says so.
template <class Visit>
void walk_drawn(const Node& top, Visit visit) {
  walk_down(top, Affine{},
            [&](const Child& child, std::uint32_t /*index*/,
                const Affine& above) -> std::optional<Affine> {
              const Node& node = *child.node;
              if (node.is_singular() || node.summary().primitives == 0) {
                return std::nullopt;
              }
              const Affine here = node.is_group() ? above * node.parent_from_local() : above;
              return visit(node, here) ? std::optional(here) : std::nullopt;
            });
}

/// Returns the plane that is all of a solid's child, in the solid's frame.
std::optional<Plane> only_plane_in(const Node& child) {
  if (child.summary().primitives != 1 || child.summary().has_solids) {
    return std::nullopt;
  }
  Affine solid_from_local;
  const Node* node = &child;
  while (node->is_group()) {
    solid_from_local = solid_from_local * node->parent_from_local();
    node = std::ranges::find_if(node->children(), [](const Child& below) {
             return below.node->summary().primitives > 0;
           })->node.get();
  }
  const auto* plane = std::get_if<Plane>(node->shape());
  return plane != nullptr && inverse(solid_from_local) ? std::optional(solid_from_local * *plane)
                                                       : std::nullopt;
}

template <class ExtentOfGroup>
Extent extent_of_cut(const Node& solid, ExtentOfGroup extent_of_group) {
  std::vector<Extent> operands;
  std::vector<Plane> planes;
  bool is_cutter = false;
  for (const Child& child : solid.children()) {
    if (!is_operand(*child.node)) {
      continue;
    }
    if (const std::optional<Plane> plane = only_plane_in(*child.node)) {
      planes.push_back(is_cutter ? Plane{-plane->normal, -plane->offset} : *plane);
    } else if (!is_cutter) {
      const Extent own = extent_of_group(*make_node(Group{GroupKind::Group, false, {}, {child}}));
      operands.insert(operands.end(), own.box.empty() ? 0 : 1, own);
    }
    is_cutter = solid.is(GroupKind::Difference);
  }
  Extent extent = operands.empty() ? Extent{} : common_extent(operands);
  for (const Plane& plane : planes) {
    extent = extent_below(plane, extent);
  }
  return extent;
}

}  // namespace

Census take_census(const Node& root) {
  const std::vector<const Node*> bodies = definitions_bottom_up(root);
  Census census;
  census.depth = depth_of(bodies);
  std::unordered_map<const Node*, double> times_drawn{{&root, 1}};
  for (auto body = bodies.rbegin(); body != bodies.rend(); ++body) {
    const double times = times_drawn.at(*body);
    ++census.nodes;
    if (*body != &root) {
      ++census.definitions[(*body)->name()].in_memory;
      census.definitions[(*body)->name()].drawn += times;
    }
    walk_down(**body, [&](const Child& child) {
      if (child.node->is(GroupKind::Definition)) {
        times_drawn[child.node.get()] += times;
        return false;
      }
      ++census.nodes;
      const double triangles = triangles_of(*child.node);
      census.triangles += triangles > 0 ? times * triangles : 0;
      return true;
    });
  }
  return census;
}

Extent conservative_extent(const Node& root) {
  const auto is_part = [](const Node& node) {
    return node.is(GroupKind::Definition) || node.is_solid();
  };
  std::unordered_map<const Node*, Extent> extents;
  const auto extent_of_group = [&](const Node& body) {
    std::vector<Extent> parts;
    walk_drawn(body, [&](const Node& node, const Affine& body_from_local) {
      Extent part;
      if (is_part(node)) {
        part = body_from_local * extents.at(&node);
      } else if (node.shape() != nullptr) {
        part = quick_extent(*node.shape(), body_from_local);
      }
      if (!part.box.empty()) {
        parts.push_back(part);
      }
      return !is_part(node);
    });
    return extent_around(parts.size(), [&](std::size_t i) { return parts[i]; });
  };
  for (const Node* body : parts_bottom_up(root, is_part, [](const Node& node) {
         return node.summary().has_definitions || node.summary().has_solids;
       })) {
    const bool is_cut = body->is(GroupKind::Intersection) || body->is(GroupKind::Difference);
    extents[body] = is_cut ? extent_of_cut(*body, extent_of_group) : extent_of_group(*body);
  }
  return extents.at(&root);
}

ExactSize exact_size(const Node& root) {
  ExactSize size;
  walk_drawn(root, [&](const Node& node, const Affine& world_from_local) {
    if (const Shape* shape = node.shape()) {
      size.bounds.include(exact_bounds(*shape, world_from_local));
      size.area += area_of(*shape, world_from_local);
    }
    return true;
  });
  return size;
}

}  // namespace nr
