#include <fmt/format.h>

#include "base/text.h"
#include "formats/obj/polygon.h"
#include "language/statements/leaves.h"
#include "language/statements/shapes/lists.h"
#include "scene/shapes/winding.h"

namespace nr {
namespace {

/// Says what is wrong with a face, if anything is.
std::optional<std::string> face_fault(const Value& face, std::size_t points) {
  const std::span<const Value> items = face.items();
  if (items.size() < 3 || !std::ranges::all_of(items, &Value::is_number)) {
    return "is not a list of 3 or more points' numbers, as in faces [ [0 1 2] [0 2 3] ]";
  }
  for (const Value& item : items) {
    const std::optional<double> index = as_whole(item.number());
    if (!index || *index < 0 || *index >= static_cast<double>(points)) {
      return fmt::format("names the point {}, but they are counted from 0 to {}", text_of(item),
                         points - 1);
    }
  }
  return std::nullopt;
}

/// Leaves out triangles with two corners in one place, such as those at a pole.
void add_polygon(const Value& face, Mesh& mesh) {
  std::vector<std::uint32_t> indices;
  std::vector<Point> corners;
  for (const Value& item : face.items()) {
    indices.push_back(static_cast<std::uint32_t>(std::lround(item.number())));
    corners.push_back(mesh.positions[indices.back()]);
  }
  for (const auto& [a, b, c] : triangulate(corners)) {
    if (corners[a] != corners[b] && corners[b] != corners[c] && corners[c] != corners[a]) {
      mesh.triangles.push_back({indices[a], indices[b], indices[c]});
    }
  }
}

void add_faces(const Statement& field, Fields& fields, Mesh& mesh) {
  constexpr std::size_t kMostShown = 60;
  for (const Listed& operand : operands_of(field, fields)) {
    for (const Value& face : operand.parts(1)) {
      if (const std::optional<std::string> fault = face_fault(face, mesh.positions.size())) {
        const std::string shown = shortened(text_of(face, {.most_bytes = kMostShown}), kMostShown);
        fields.reporter().error(operand.span, fmt::format("the face {} {}", shown, *fault));
        return fields.give_up();
      }
      add_polygon(face, mesh);
    }
  }
}

}  // namespace

Shape read_polygon_mesh(Fields& fields) {
  Mesh mesh;
  mesh.positions = read_points("points", PointForm::Space, fields);
  const std::optional<Statement> faces = fields.find("faces");
  if (mesh.positions.empty() || !faces) {
    fields.error(
        "a Mesh needs points and faces, as in points [ [0 0 0] [1 0 0] [0 1 0] ]  faces [ [0 1 2] "
        "]");
  } else if (fields.is_sound()) {
    add_faces(*faces, fields, mesh);
  }
  if (mesh.triangles.empty() && !fields.depends_on_time()) {
    fields.error("faces", "this Mesh has no face with 3 different points");
  }
  if (mesh.triangles.empty() || !fields.is_sound()) {
    return Sphere{{}, 0};
  }
  settle(mesh);
  wind_outward(mesh);
  const bool is_smooth = fields.is_on(Keyword::Smooth).value_or(false);
  if (is_smooth) {
    mesh = with_smooth_normals(std::move(mesh), FaceWeight::Angle);
  }
  return MeshShape{std::make_shared<const Mesh>(std::move(mesh)), is_smooth, false, "Mesh"};
}

}  // namespace nr
