// A solid's surface is found by generate and test (Requicha and Voelcker 1985). Each of its shapes
// becomes a mesh, whose triangles are cut where those of other shapes cross them. A short ray then
// asks of each piece whether it parts the inside from the outside.
#include "tessellation/solids.h"

#include <fmt/format.h>

#include <map>

#include "base/diagnostic.h"
#include "base/text.h"
#include "math/hash.h"
#include "scene/graph/rewrite.h"
#include "tessellation/cutting.h"
#include "tessellation/mesh_maker.h"
#include "tessellation/solid_probe.h"
#include "tessellation/tessellate.h"

namespace nr {
namespace {

/// The shapes of all a scene's solids may take this many triangles before they are cut.
constexpr double kMostTriangles = 2'000'000;
/// Faces that are closer than this share of the solid's size count as one.
constexpr double kCoincident = 1e-8;
/// No facet may lie farther from its true surface than this share of its shape's size, or of the
/// solid's if that is less.
constexpr double kFacetError = 0.005;
constexpr double kMostFalseShare = 1e-4;
/// Work is counted in pairs of triangles whose boxes meet. The limit is a minute's worth.
constexpr std::size_t kMostWork = 100'000'000;
constexpr std::size_t kWorkOfAPiece = 25;

[[noreturn]] void refuse_solid(const Node& solid, std::string_view cause) {
  fail(solid.span(), fmt::format("this {}{} cannot be exported as a mesh: {}", kind_of(solid),
                                 solid.is_named() ? " " + quote(solid.name()) : "", cause));
}

/// A plane stays as it is.
NodePtr with_shapes_as_meshes(const Node& solid, int fineness, double& triangles) {
  return rewrite(solid, [&](const Node& node) -> std::optional<NodePtr> {
    if (node.is_group()) {
      return std::nullopt;
    }
    const auto placed = node.shape() != nullptr ? prototype_of(*node.shape()) : std::nullopt;
    if (!placed || triangles > kMostTriangles) {
      return NodePtr(&node);
    }
    const MeshShape mesh = mesh_of(placed->prototype, placed->local_from_prototype, fineness);
    triangles += static_cast<double>(mesh.mesh->triangles.size());
    return make_node(Shape(mesh));
  });
}

/// One use of a shape in the solid.
struct Use {
  MeshShape shape;
  Affine solid_from_local;
  MaterialPtr material;     ///< This is null if it comes from above the solid.
  Affine solid_from_paint;  ///< The material was made current in this frame.
  std::uint64_t route = 0;  ///< This is a hash of the way down to it.
  /// The exact solid has no surface near this much of its area, as a share of its size squared.
  double false_share = 0;
};

/// Returns a square of the plane that reaches past the box, which is in the plane's frame.
MeshShape square_of(const Plane& plane, const Bounds& box) {
  const Vector up = as_vector(plane.normal);
  const Point middle = box.center() + (plane.offset - dot(plane.normal, box.center())) * up;
  const Tangents tangents = tangents_of(up);
  MeshMaker maker;
  std::array<Vertex, 4> corners;
  for (std::size_t i = 0; i < 4; ++i) {
    const Point at = middle + (i < 2 ? 1 : -1) * length(box.size()) *
                                  (i % 2 == 0 ? tangents.first : tangents.second);
    const TexturePlace place = Plane::texture_place({at, 0, {}}, up);
    corners[i] = {at, plane.normal, {place.u.value, place.v.value}};
  }
  maker.add(corners);
  return maker.finish();
}

std::vector<Use> uses_in(const Node& solid, const Bounds& box) {
  std::vector<Use> uses;
  walk_down(solid, Use{}, [&](const Child& child, std::uint32_t index, Use here) {
    const Node& node = *child.node;
    if (node.is_singular() || node.summary().primitives == 0) {
      return std::optional<Use>();
    }
    if (child.material) {
      here.material = child.material;
      here.solid_from_paint = here.solid_from_local;
    }
    here.solid_from_local = here.solid_from_local * node.parent_from_local();
    here.route = hash_in(here.route, index);
    if (const auto* mesh = std::get_if<MeshShape>(node.shape())) {
      uses.emplace_back(here).shape = *mesh;
    } else if (const auto* plane = std::get_if<Plane>(node.shape())) {
      uses.emplace_back(here).shape =
          square_of(*plane, inverse(here.solid_from_local).value_or(Affine{}) * box);
    }
    return std::optional(here);
  });
  return uses;
}

class SolidMesher {
 public:
  SolidMesher(const Node& solid, const NodePtr& faceted, SolidProbe& exact)
      : solid_(solid), exact_(exact), faceted_(faceted), box_(faceted_.box()) {
    if (box_.empty() || exact_.box().empty()) {
      return;
    }
    tolerance_ = kCoincident * (length(box_.size()) + 1e-4 * magnitude(box_.center()));
    uses_ = uses_in(*faceted, box_);
    for (std::uint32_t use = 0; use < uses_.size(); ++use) {
      for (std::uint32_t part = 0; part < uses_[use].shape.mesh->triangles.size(); ++part) {
        if (!overlap_of(bounds_of({use, part}), box_).empty()) {
          faces_.push_back({use, part});
        }
      }
    }
  }

  /// Returns nothing if the facets are too coarse to show the solid truly.
  std::optional<std::vector<Child>> meshes() {
    if (!have_same_volume(exact_, faceted_)) {
      return std::nullopt;
    }
    if (faces_.empty()) {
      return std::vector<Child>();
    }
    Bounds all;
    for (const Face face : faces_) {
      all.include(bounds_of(face));
    }
    const BuiltBvh tree = build_bvh(
        faces_.size(), [&](std::size_t i) { return bounds_of(faces_[i]); }, all, 1);
    for (const Face face : faces_) {
      const std::vector<Triangle> cutters = cutters_of(face, tree);
      std::vector<ConvexPolygon> pieces = cut_triangle(triangle_of(face), cutters, tolerance_);
      work_ += cutters.size() + kWorkOfAPiece * pieces.size();
      if (work_ > kMostWork) {
        refuse_solid(solid_,
                     "its shapes cross each other too often; let fewer overlap, or move a curve "
                     "out of it");
      }
      for (ConvexPolygon& piece : pieces) {
        add_if_on_surface(face, std::move(piece));
      }
      if (uses_[face.use].false_share > kMostFalseShare) {
        return std::nullopt;
      }
    }
    std::vector<Child> children;
    for (Piece& piece : pieces_) {
      const Child mesh{make_node(Shape(piece.maker.finish()), {}, solid_.span()), piece.material};
      const Group frame{GroupKind::Transform, false, piece.solid_from_paint, {mesh}};
      children.push_back(piece.solid_from_paint == Affine{}
                             ? mesh
                             : Child{make_node(frame, {}, solid_.span()), nullptr});
    }
    return children;
  }

 private:
  struct Face {
    std::uint32_t use;
    std::uint32_t part;
  };

  /// All of the surface that has one material. A solid texture's is in that texture's frame.
  struct Piece {
    MaterialPtr material;
    Affine solid_from_paint;
    MeshMaker maker = {};
  };

  Triangle triangle_of(Face face) const {
    const Use& use = uses_[face.use];
    const auto [a, b, c] = use.shape.mesh->vertices_of(face.part);
    return {{use.solid_from_local * a, use.solid_from_local * b, use.solid_from_local * c}};
  }

  Bounds bounds_of(Face face) const {
    const Bounds box = triangle_of(face).bounds({});
    const Vector margin{tolerance_, tolerance_, tolerance_};
    return {box.min - margin, box.max + margin};
  }

  std::vector<Triangle> cutters_of(Face face, const BuiltBvh& tree) const {
    const Bounds box = bounds_of(face);
    const Vector low = tree.bvh.frame.of(box.min);
    const Vector high = tree.bvh.frame.of(box.max);
    std::vector<Triangle> cutters;
    std::vector<BvhRef> open{tree.bvh.root};
    while (!open.empty()) {
      const BvhRef ref = open.back();
      open.pop_back();
      if ((ref & kLeaf) != 0) {
        const Face other = faces_[tree.order[tree.leaf_starts[index_in(ref)]]];
        if (other.use != face.use) {
          cutters.push_back(triangle_of(other));
        }
        continue;
      }
      const BvhNode& node = tree.bvh.nodes[ref];
      for (std::size_t i = 0; i < kBvhWidth; ++i) {
        const auto overlaps = [&](std::size_t axis) {
          return node.planes[2 * axis][i] <= high[axis] &&
                 node.planes[2 * axis + 1][i] >= low[axis];
        };
        if (overlaps(0) && overlaps(1) && overlaps(2)) {
          open.push_back(node.children[i]);
        }
      }
    }
    return cutters;
  }

  void add_if_on_surface(Face face, ConvexPolygon polygon) {
    Vector across;
    Vector from_first;
    for (std::size_t i = 1; i < polygon.size(); ++i) {
      across = across + cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
      from_first = from_first + (polygon[i] - polygon[0]) / static_cast<double>(polygon.size());
    }
    const Point middle = polygon[0] + from_first;
    Vector outward = unit(across);
    const double step = 4 * tolerance_;
    if (!is_finite(outward)) {
      return;
    }
    const bool is_front_inside = faceted_.holds(middle + step * outward, outward);
    if (is_front_inside == faceted_.holds(middle - step * outward, -outward)) {
      return;
    }
    if (is_front_inside) {
      outward = -outward;
      std::ranges::reverse(polygon);
    }
    // Of faces that coincide, only the one that a ray sees is kept.
    Use& use = uses_[face.use];
    if (faceted_.surface_near(middle, outward, step) != use.route) {
      return;
    }
    const double size = std::min(length((use.solid_from_local * use.shape.mesh->bounds).size()),
                                 length(exact_.box().size()));
    if (!exact_.has_surface_around(middle, outward, kFacetError * size)) {
      use.false_share += length(across) / (2 * size * size);
    }
    add(face, polygon, outward);
  }

  void add(Face face, const ConvexPolygon& polygon, Vector outward) {
    const Use& use = uses_[face.use];
    Piece& piece = piece_for(use, face.part);
    const Affine local_from_solid = inverse(use.solid_from_local).value_or(Affine{});
    const Affine paint_from_solid = inverse(piece.solid_from_paint).value_or(Affine{});
    std::vector<Vertex> corners;
    for (const Point point : polygon) {
      const ShapePoint at{local_from_solid * point, face.part, {}};
      const Normal normal = normal_out_of(local_from_solid, use.shape.surface(at).shading);
      const TexturePlace place = use.shape.texture_place(at, {});
      corners.push_back(
          {paint_from_solid * point,
           unit(normal_out_of(piece.solid_from_paint, dot(normal, outward) < 0 ? -normal : normal)),
           {place.u.value, place.v.value},
           place.vertex_color});
    }
    if (determinant(paint_from_solid) < 0) {
      std::ranges::reverse(corners);
    }
    piece.maker.add(corners);
  }

  Piece& piece_for(const Use& use, std::uint32_t part) {
    const Mesh& mesh = *use.shape.mesh;
    const MaterialPtr& material = use.shape.own_material(part) != nullptr
                                      ? mesh.materials[mesh.material_indices[part]]
                                      : use.material;
    const bool is_pattern = material && std::holds_alternative<Pattern>(material->look);
    const Affine frame = is_pattern ? use.solid_from_paint : Affine{};
    const auto [found, is_new] =
        piece_indices_.try_emplace({material.get(), entries(frame)}, pieces_.size());
    if (is_new) {
      pieces_.push_back({material, frame});
    }
    return pieces_[found->second];
  }

  const Node& solid_;
  SolidProbe& exact_;
  SolidProbe faceted_;
  Bounds box_;
  double tolerance_ = 0;
  std::vector<Use> uses_;
  std::vector<Face> faces_;
  std::vector<Piece> pieces_;
  std::map<std::pair<const Material*, std::array<double, 16>>, std::size_t> piece_indices_;
  std::size_t work_ = 0;
};

/// `triangles` counts those that the scene's solids have taken so far.
std::vector<Child> meshes_of(const Node& solid, double& triangles) {
  SolidProbe exact{NodePtr(&solid)};
  if (exact.is_unbounded()) {
    refuse_solid(solid, "it has no end; put it in an Intersection with a Box");
  }
  for (const int fineness : {1, 3, 9}) {
    double made = triangles;
    const NodePtr faceted = with_shapes_as_meshes(solid, fineness, made);
    const double total = triangles + faceted->summary().primitives;
    if (std::max(made, total) > kMostTriangles && fineness == 1) {
      refuse_solid(solid, fmt::format("with it, the scene's solids take more than {}, before they "
                                      "are cut; lower a count or a depth",
                                      counted(kMostTriangles, "triangle")));
    }
    if (std::max(made, total) > kMostTriangles) {
      break;
    }
    if (std::optional<std::vector<Child>> meshes = SolidMesher(solid, faceted, exact).meshes()) {
      triangles = total;
      return std::move(*meshes);
    }
  }
  refuse_solid(solid,
               "some of its curved faces lie closer together than their facets can show; let a "
               "flush cutter reach farther, or make a thin part thicker");
}

/// Returns what takes no part in a solid, in its place, and the frames of its named operands.
Group without_shapes(const Node& solid) {
  const NodePtr bare = rewrite(solid, [](const Node& node) -> std::optional<NodePtr> {
    if (node.summary().primitives == 0) {
      return NodePtr(&node);
    }
    const bool keeps_something = std::ranges::any_of(node.children(), [](const Child& child) {
      const Summary below = child.node->summary();
      return below.lights > 0 || below.has_camera || below.has_background || below.has_names;
    });
    if (keeps_something) {
      return std::nullopt;
    }
    return node.is_named()
               ? make_node(
                     Group{GroupKind::Transform, node.is_singular(), node.parent_from_local(), {}},
                     node.name(), node.span())
               : NodePtr();
  });
  Group group = bare ? std::get<Group>(bare->content()) : Group();
  group.kind = GroupKind::Group;
  return group;
}

}  // namespace

NodePtr with_solids_as_meshes(const NodePtr& root) {
  double triangles = 0;
  return rewrite(*root, [&](const Node& node) -> std::optional<NodePtr> {
    if (!node.summary().has_solids || node.is_singular() || node.summary().primitives == 0) {
      return NodePtr(&node);
    }
    if (!node.is_solid()) {
      return std::nullopt;
    }
    Group group = without_shapes(node);
    const std::vector<Child> meshes = meshes_of(node, triangles);
    group.children.insert(group.children.end(), meshes.begin(), meshes.end());
    return remade(node, std::move(group));
  });
}

}  // namespace nr
