#include "exports/geometries.h"

#include <fmt/format.h>

#include "base/text.h"
#include "scene/graph/measure.h"
#include "tessellation/mesh_maker.h"
#include "tessellation/solids.h"
#include "tessellation/tessellate.h"

namespace nr {
namespace {

void append_floats(std::vector<float>& list, std::initializer_list<double> numbers) {
  for (const double number : numbers) {
    list.push_back(static_cast<float>(number));
  }
}

class GeometryPartMaker {
 public:
  GeometryPartMaker(const MeshShape& shape, MaterialPtr material, bool needs_uvs)
      : mesh_(*shape.mesh),
        has_normals_(shape.uses_normals && !mesh_.normal_corners.empty()),
        has_uvs_(!mesh_.uv_corners.empty() || (material ? material->has_texture : needs_uvs)) {
    part_.material = std::move(material);
  }

  /// `facing` is the triangle's unit normal.
  void add(std::size_t triangle, Vector facing) {
    std::array<Vector, 3> normals{facing, facing, facing};
    for (std::size_t corner = 0; has_normals_ && corner < 3; ++corner) {
      const std::uint32_t index = mesh_.normal_corners[triangle][corner];
      const Vector own = index != Mesh::kNone ? unit(as_vector(mesh_.normals[index])) : facing;
      normals[corner] = is_finite(own) ? own : facing;
    }
    // Here normals say which side is out. Elsewhere the corners' order does.
    const bool is_reversed = dot(normals[0] + normals[1] + normals[2], facing) < 0;
    for (const std::size_t corner : {0U, is_reversed ? 2U : 1U, is_reversed ? 1U : 2U}) {
      const bool is_mapped =
          !mesh_.uv_corners.empty() && mesh_.uv_corners[triangle][0] != Mesh::kNone;
      const Uv uv = is_mapped ? mesh_.uvs[mesh_.uv_corners[triangle][corner]]
                              : Uv{corner == 1 ? 1.0 : 0.0, corner == 2 ? 1.0 : 0.0};
      add_vertex(mesh_.triangles[triangle][corner], has_normals_ ? normals[corner] : Vector{},
                 has_uvs_ ? uv : Uv{});
    }
  }

  GeometryPart finish() { return std::move(part_); }

 private:
  void add_vertex(std::uint32_t position, Vector normal, Uv uv) {
    const auto [known, is_new] = vertices_.try_emplace(
        {position, {normal.x, normal.y, normal.z, uv.u, uv.v}}, vertices_.size());
    part_.indices.push_back(known->second);
    if (!is_new) {
      return;
    }
    const Point at = mesh_.positions[position];
    append_floats(part_.positions, {at.x, at.y, at.z});
    if (has_normals_) {
      append_floats(part_.normals, {normal.x, normal.y, normal.z});
    }
    if (has_uvs_) {
      append_floats(part_.uvs, {uv.u, uv.v});
    }
    if (!mesh_.colors.empty() || !mesh_.alphas.empty()) {
      const Color color = mesh_.colors.empty() ? grey(1) : mesh_.colors[position];
      append_floats(part_.colors,
                    {color.r, color.g, color.b, mesh_.alphas.empty() ? 1 : mesh_.alphas[position]});
    }
  }

  const Mesh& mesh_;
  bool has_normals_;
  bool has_uvs_;
  GeometryPart part_;
  std::map<std::pair<std::uint32_t, std::array<double, 5>>, std::uint32_t> vertices_;
};

Geometry geometry_from(const MeshShape& shape, std::string name, bool needs_uvs) {
  const Mesh& mesh = *shape.mesh;
  const bool has_materials = shape.uses_materials && !mesh.material_indices.empty();
  std::map<std::uint32_t, GeometryPartMaker> makers;
  Geometry geometry{std::move(name), {}};
  for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const auto [a, b, c] = mesh.vertices_of(triangle);
    if (const Vector facing = unit(cross(b - a, c - a)); is_finite(facing)) {
      const std::uint32_t index = has_materials ? mesh.material_indices[triangle] : Mesh::kNone;
      makers
          .try_emplace(index, shape, index != Mesh::kNone ? mesh.materials[index] : nullptr,
                       needs_uvs)
          .first->second.add(triangle, facing);
      ++geometry.triangles;
    }
  }
  for (auto& [index, maker] : makers) {
    geometry.parts.push_back(maker.finish());
  }
  return geometry;
}

Repeats repeats_of(PrototypeKind kind) {
  const bool is_flat = kind == PrototypeKind::Box || kind == PrototypeKind::RoundedBox ||
                       kind == PrototypeKind::Disk;
  return {!is_flat, kind == PrototypeKind::Torus};
}

MeshShape lone_triangle(const Triangle& triangle) {
  Mesh mesh;
  mesh.positions.assign(triangle.vertices.begin(), triangle.vertices.end());
  mesh.triangles = {{0, 1, 2}};
  return {std::make_shared<const Mesh>(std::move(mesh))};
}

}  // namespace

void check_exported_triangles(double count) {
  constexpr double kMostTriangles = 20'000'000;
  if (count > kMostTriangles) {
    fail(fmt::format("this scene takes more than {}, which is the limit of an export",
                     counted(kMostTriangles, "triangle")));
  }
}

Geometries::Geometries(const SceneGraph& scene, Losses& losses)
    : losses_(losses), extent_(conservative_extent(*scene.root)) {
  if (!(extent_.radius > 0)) {
    extent_ = {{}, {}, 1};
  }
}

std::optional<PlacedGeometry> Geometries::place(const Node& node, const MaterialPtr& material) {
  const Shape& shape = *node.shape();
  const bool needs_uvs = material && material->has_texture;
  PlacedGeometry placed{0, material, {}, node.span()};
  if (is_empty(shape)) {
    return std::nullopt;
  }
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
    const auto [known, is_new] =
        meshes_.try_emplace({mesh->mesh, mesh->uses_normals, mesh->uses_materials,
                             needs_uvs && mesh->mesh->uvs.empty()});
    if (is_new) {
      const std::filesystem::path& path = mesh->mesh->path;
      known->second =
          add(*mesh, path.empty() ? lower_case(mesh->word()) : path.stem().string(), needs_uvs);
    }
    placed.geometry = known->second;
  } else if (const auto* triangle = std::get_if<Triangle>(&shape)) {
    placed.geometry = add(lone_triangle(*triangle), "triangle", needs_uvs);
  } else if (const auto* rectangle = std::get_if<Rectangle>(&shape)) {
    placed.geometry = add_square(1, false);
    all_[placed.geometry].repeats = {false, false};
    placed.matrix =
        from_columns(rectangle->u, rectangle->normal(), -rectangle->v, rectangle->center);
  } else if (const auto* plane = std::get_if<Plane>(&shape)) {
    // From as far away as the scene is wide, its edge is within a tenth of a degree of the horizon.
    constexpr double kWidths = 1000;
    losses_.note(node.span(),
                 "has no endless planes, so this is a square 1,000 times as wide as the scene");
    const Vector normal = as_vector(plane->normal);
    const Tangents tangents = tangents_of(normal);
    placed.geometry =
        add_square(kWidths * (extent_.radius + length(as_vector(extent_.center))), true);
    placed.matrix =
        from_columns(tangents.first, normal, -tangents.second, as_point(plane->offset * normal));
  } else if (const std::optional<PlacedPrototype> standard = prototype_of(shape)) {
    const Prototype& prototype = standard->prototype;
    const auto [known, is_new] = prototypes_.try_emplace(prototype);
    known->second =
        is_new ? add(mesh_of(prototype), std::string(name_of(prototype)), true) : known->second;
    placed.geometry = known->second;
    placed.matrix = standard->local_from_prototype;
    all_[placed.geometry].repeats = repeats_of(prototype.kind);
  } else {
    return std::nullopt;
  }
  return all_[placed.geometry].parts.empty() ? std::nullopt : std::optional(placed);
}

const Node& Geometries::without_solid(const Node& node) {
  if (!node.is_solid()) {
    return node;
  }
  auto& [solid, meshes] = solids_[&node];
  if (!solid) {
    solid = NodePtr(&node);
    meshes = with_solids_as_meshes(solid);
  }
  return *meshes;
}

std::size_t Geometries::add(const MeshShape& shape, std::string name, bool needs_uvs) {
  Geometry geometry = geometry_from(shape, std::move(name), needs_uvs);
  std::size_t hash = 0;
  for (const GeometryPart& part : geometry.parts) {
    hash ^= std::hash<std::string_view>()({reinterpret_cast<const char*>(part.positions.data()),
                                           part.positions.size() * sizeof(float)});
  }
  for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
    if (all_[at->second].parts == geometry.parts) {
      return at->second;
    }
  }
  check_exported_triangles(triangles_ += geometry.triangles);
  all_.push_back(std::move(geometry));
  return by_hash_.emplace(hash, all_.size() - 1)->second;
}

/// It faces +y. A plane's texture repeats once to the unit, and a rectangle's is stretched over it.
std::size_t Geometries::add_square(double half_side, bool tiles) {
  // A plane's cells shrink toward its middle, so that floats can place what stands there.
  const std::vector<double> lines =
      tiles ? std::vector<double>{-1, -0.1, -0.01, -0.001, 0.001, 0.01, 0.1, 1}
            : std::vector<double>{-1, 1};
  const auto corner = [&](std::size_t across, std::size_t up) {
    const Uv at{half_side * lines[across], half_side * lines[up]};
    return Vertex{{at.u, 0, -at.v}, {0, 1, 0}, tiles ? at : Uv{(at.u + 1) / 2, (at.v + 1) / 2}};
  };
  MeshMaker maker;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    for (std::size_t j = 1; j < lines.size(); ++j) {
      maker.add(std::array{corner(i - 1, j - 1), corner(i, j - 1), corner(i, j), corner(i - 1, j)});
    }
  }
  return add(maker.finish(), tiles ? "plane" : "rectangle", true);
}

}  // namespace nr
