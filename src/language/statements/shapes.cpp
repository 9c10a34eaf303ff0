#include <fmt/format.h>

#include "language/statements/leaves.h"
#include "language/statements/private_fields.h"
#include "scene/lights/area_light.h"

namespace nr {
namespace {

/// Returns none where the course makes no normals of its own.
std::optional<FaceWeight> smoothing_of(MeshNormals rule, const Mesh& mesh) {
  constexpr std::size_t kMostFlatVertices = 120;
  if (rule == MeshNormals::ByArea ||
      (rule == MeshNormals::ByAreaIfLarge && mesh.positions.size() > kMostFlatVertices)) {
    return FaceWeight::Area;
  }
  return rule == MeshNormals::Unweighted ? std::optional(FaceWeight::Equal) : std::nullopt;
}

Shape read_mesh(Fields& fields, const LanguageRules& rules, Assets& assets) {
  const std::optional<WrittenText> path = fields.text(Keyword::ObjFile);
  if (!path) {
    fields.error(Keyword::ObjFile, "this mesh names no file; add obj_file \"model.obj\"");
    return Sphere{};
  }
  const std::optional<bool> smooth = fields.is_on(Keyword::Smooth);
  MeshShape shape;
  shape.uses_materials = fields.is_on(Keyword::UseMaterials).value_or(rules.uses_mesh_materials);
  shape.mesh = assets.mesh(*path, {std::nullopt, shape.uses_materials}, fields.reporter());
  if (!shape.mesh) {
    return Sphere{};
  }
  const MeshNormals rule = rules.mesh_normals;
  const std::optional<FaceWeight> course_way = smoothing_of(rule, *shape.mesh);
  shape.uses_normals = smooth.value_or(rule == MeshNormals::FromFile || course_way.has_value());
  if (shape.uses_normals && (smooth || course_way)) {
    shape.mesh = assets.mesh(*path, {course_way.value_or(FaceWeight::Angle)}, fields.reporter());
  }
  return shape;
}

/// The cells whose centres lie in a sphere. Those of one row along z make one box.
Group rasterize(const Box& grid, const std::array<int, 3>& cells, const Sphere& sphere,
                const Span& span, SceneBuilder& builder) {
  const auto at = [&](double i, double j, double k) {
    const Vector size = grid.max - grid.min;
    return grid.min + Vector{size.x * i / cells[0], size.y * j / cells[1], size.z * k / cells[2]};
  };
  Group group;
  for (int i = 0; i < cells[0]; ++i) {
    for (int j = 0; j < cells[1]; ++j) {
      Bounds row;
      for (int k = 0; k < cells[2]; ++k) {
        if (length(at(i + 0.5, j + 0.5, k + 0.5) - sphere.center) < sphere.radius) {
          row.include(Bounds{at(i, j, k), at(i + 1, j + 1, k + 1)});
        }
      }
      if (!row.empty()) {
        group.children.push_back(
            {builder.add(Shape(Box{row.min, row.max}), {.span = span}), nullptr});
      }
    }
  }
  return group;
}

Group read_grid(Fields& fields, SceneBuilder& builder) {
  constexpr int kMostCells = 256;
  const Box box = Box::read(fields, "Box");
  std::array<int, 3> cells{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    cells[axis] = fields.whole(Keyword::NumCells, 1, 1, kMostCells, axis);
  }
  const std::optional<Statement> ball = fields.block().field(Keyword::RasterizeSphere);
  if (!ball) {
    return {};
  }
  Fields inner = fields.inner(*ball);
  const Sphere sphere = Sphere::read(inner, "Sphere");
  fields.absorb(inner);
  constexpr int kCellsInAStep = 10;
  fields.calculator().add_steps(cells[0] * cells[1] * cells[2] / kCellsInAStep);
  return rasterize(box, cells, sphere, fields.block().span(), builder);
}

}  // namespace

Content read_shape(Fields& fields, const LanguageRules& rules, Assets& assets,
                   SceneBuilder& builder) {
  if (std::optional<Content> patch = read_private_patch(fields, builder)) {
    return std::move(*patch);
  }
  const Keyword keyword = kind_of_leaf(fields);
  switch (keyword) {
    case Keyword::TriangleMesh:
      return read_mesh(fields, rules, assets);
    case Keyword::RevSurface:
      return read_surface_of_revolution(fields, builder);
    case Keyword::Extrude:
      return read_extrusion(fields);
    case Keyword::Text:
      return read_text(fields, assets, builder);
    case Keyword::Mesh:
      return read_polygon_mesh(fields);
    case Keyword::Polyline:
    case Keyword::BezierCurve:
    case Keyword::BsplineCurve:
      return read_wire(fields, builder);
    case Keyword::AreaLight:
      return read_area_light(fields, builder, fields.block().span());
    case Keyword::Grid:
      return read_grid(fields, builder);
    default:
      const ShapeStatement& statement =
          shape_statements()[static_cast<std::size_t>(keyword) -
                             static_cast<std::size_t>(Keyword::FirstShape)];
      return statement.read(fields, statement.word);
  }
}

}  // namespace nr
