#include <fmt/format.h>

#include "language/statements/leaves.h"

namespace nr {
namespace {

/// A size of zero is fine where it is computed, as when something grows from nothing.
double size_of(Fields& fields, Keyword keyword, double otherwise) {
  const double size = fields.length(keyword, otherwise);
  const std::optional<Statement> field = fields.block().field(keyword);
  if (size == 0 && field && field->operands()[0].operation_count == 0) {
    fields.warning(keyword, fields.quoted_word(keyword) + " is 0, so this shape cannot be seen");
  }
  return size;
}

Sphere read_sphere(Fields& fields) {
  return {fields.point(Keyword::Center, {}), size_of(fields, Keyword::Radius, 1)};
}

Box read_box(Fields& fields) {
  const Box box{fields.point(Keyword::Min, Box{}.min), fields.point(Keyword::Max, Box{}.max)};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (box.min[axis] > box.max[axis]) {
      fields.error(fields.has(Keyword::Min) ? Keyword::Min : Keyword::Max,
                   fmt::format("in {}, 'min' is {:g} and 'max' is {:g}; 'min' must be the smaller",
                               "xyz"[axis], box.min[axis], box.max[axis]));
      return {};
    }
  }
  return box;
}

Shape read_tube(Fields& fields) {
  const Keyword keyword = fields.block().keyword();
  Cone cone{fields.point(Keyword::Base, {}), fields.point(Keyword::Top, {0, 1, 0})};
  const bool has_length = is_finite(unit(cone.top - cone.base));
  const bool is_moving = fields.depends_on_time();
  cone.top_radius = fields.length(Keyword::TopRadius, 0);
  cone.base_radius =
      cone.top_radius > 0 ? fields.length(Keyword::Radius, 1) : size_of(fields, Keyword::Radius, 1);
  cone.top_radius = keyword == Keyword::Cone ? cone.top_radius : cone.base_radius;
  cone.has_caps = fields.is_on(Keyword::Caps).value_or(true);
  const bool is_round = keyword == Keyword::Capsule && cone.has_caps;
  if (!has_length && !is_round && !is_moving) {
    fields.error(fields.has(Keyword::Top) ? Keyword::Top : Keyword::Base,
                 "'base' and 'top' are the same point, so this shape has no length; move one");
  }
  if (!has_length) {
    return Sphere{cone.base, is_round ? cone.base_radius : 0};
  }
  return is_round ? Shape(Capsule{cone.base, cone.top, cone.base_radius}) : Shape(cone);
}

Normal normal_of(Fields& fields) {
  return as_normal(fields.direction(Keyword::NormalField, {0, 1, 0}));
}

Triangle read_triangle(Fields& fields) {
  constexpr std::array<Keyword, 3> kCorners{Keyword::Vertex0, Keyword::Vertex1, Keyword::Vertex2};
  Triangle triangle;
  for (std::size_t i = 0; i < 3; ++i) {
    triangle.vertices[i] = fields.point(kCorners[i], {});
    if (!fields.has(kCorners[i])) {
      fields.error(kCorners[i], fmt::format("this Triangle has no 'vertex{}'; it needs vertex0, "
                                            "vertex1 and vertex2",
                                            i));
    }
  }
  return triangle;
}

/// None where the course makes no normals of its own.
std::optional<FaceWeight> smoothing_of(MeshNormals rule, const Mesh& mesh) {
  constexpr std::size_t kMostFlatVertices = 120;
  if (rule == MeshNormals::ByArea ||
      (rule == MeshNormals::ByAreaIfLarge && mesh.positions.size() > kMostFlatVertices)) {
    return FaceWeight::Area;
  }
  return rule == MeshNormals::Unweighted ? std::optional(FaceWeight::Equal) : std::nullopt;
}

Shape read_mesh(Fields& fields, const Conventions& conventions, Assets& assets) {
  const std::optional<Statement> path = fields.block().field(Keyword::ObjFile);
  if (!path) {
    fields.error(Keyword::ObjFile, "this mesh names no file; add obj_file \"model.obj\"");
    return Sphere{};
  }
  const std::optional<bool> smooth = fields.is_on(Keyword::Smooth);
  MeshShape shape;
  shape.uses_materials =
      fields.is_on(Keyword::UseMaterials).value_or(conventions.uses_mesh_materials);
  shape.mesh = assets.mesh(*path, {std::nullopt, shape.uses_materials}, fields.reporter());
  if (!shape.mesh) {
    return Sphere{};
  }
  const MeshNormals rule = conventions.mesh_normals;
  const std::optional<FaceWeight> course_way = smoothing_of(rule, *shape.mesh);
  shape.uses_normals = smooth.value_or(rule == MeshNormals::FromFile || course_way.has_value());
  if (shape.uses_normals && (smooth || course_way)) {
    shape.mesh = assets.mesh(*path, {course_way.value_or(FaceWeight::Angle)}, fields.reporter());
  }
  return shape;
}

/// The cells whose centres lie in a sphere. Those of one row along z make one box.
Group rasterize(const Box& grid, const std::array<int, 3>& cells, const Sphere& sphere,
                const Span& span) {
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
        group.children.push_back({make_node(Shape(Box{row.min, row.max}), {}, span), nullptr});
      }
    }
  }
  return group;
}

Group read_grid(Fields& fields) {
  constexpr int kMostCells = 256;
  const Box box = read_box(fields);
  std::array<int, 3> cells{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    cells[axis] = fields.whole(Keyword::NumCells, 1, 1, kMostCells, axis);
  }
  const std::optional<Statement> ball = fields.block().field(Keyword::RasterizeSphere);
  if (!ball) {
    return {};
  }
  Fields inner = fields.inner(*ball);
  const Sphere sphere = read_sphere(inner);
  fields.absorb(inner);
  constexpr int kCellsInAStep = 10;
  fields.calculator().add_steps(cells[0] * cells[1] * cells[2] / kCellsInAStep);
  return rasterize(box, cells, sphere, fields.block().span());
}

}  // namespace

Content read_shape(Fields& fields, const Conventions& conventions, Assets& assets) {
  switch (kind_of_leaf(fields)) {
    case Keyword::Sphere:
      return read_sphere(fields);
    case Keyword::Box:
      return read_box(fields);
    case Keyword::Disk:
      return Disk{fields.point(Keyword::Center, {}), normal_of(fields),
                  size_of(fields, Keyword::Radius, 1)};
    case Keyword::Torus:
      return Torus{fields.point(Keyword::Center, {}), fields.length(Keyword::Major, 1),
                   size_of(fields, Keyword::Minor, 0.25)};
    case Keyword::Plane:
      return Plane{normal_of(fields), fields.number(Keyword::Offset, 0)};
    case Keyword::Triangle:
      return read_triangle(fields);
    case Keyword::TriangleMesh:
      return read_mesh(fields, conventions, assets);
    case Keyword::RevSurface:
      return read_surface_of_revolution(fields);
    case Keyword::BezierCurve:
    case Keyword::BsplineCurve:
      return read_wire(fields);
    case Keyword::Grid:
      return read_grid(fields);
    default:
      return read_tube(fields);
  }
}

}  // namespace nr
