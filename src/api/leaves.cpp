#include "api/leaves.h"

#include <fmt/format.h>

#include <map>
#include <mutex>

#include "api/convert.h"
#include "base/files/read.h"
#include "base/text.h"
#include "formats/font/font.h"
#include "formats/obj/obj.h"
#include "scene/lights/area_light.h"
#include "scene/shapes/curve.h"
#include "scene/shapes/extrusion.h"

namespace nr {
namespace {

namespace api = nestray;

Shape mesh_from(const api::Mesh& given) {
  Mesh mesh;
  mesh.path = "<code>";
  for (const api::Vec3 vertex : given.vertices) {
    mesh.positions.push_back(as_point(vector_from(vertex)));
    if (!is_finite(mesh.positions.back())) {
      fail(fmt::format("vertex {} of a Mesh is not finite", mesh.positions.size() - 1));
    }
  }
  for (const Mesh::Corners& corners : given.triangles) {
    if (const std::size_t last = std::max({corners[0], corners[1], corners[2]});
        last >= mesh.positions.size()) {
      fail(fmt::format(
          "triangle {} of a Mesh has the index {}, but there are {} vertices, counted from 0",
          mesh.triangles.size(), last, mesh.positions.size()));
    }
    mesh.triangles.push_back(corners);
  }
  if (mesh.triangles.empty()) {
    fail("a Mesh needs at least one triangle");
  }
  settle(mesh);
  if (given.smooth) {
    mesh = with_smooth_normals(std::move(mesh), FaceWeight::Angle);
  }
  return MeshShape{std::make_shared<const Mesh>(std::move(mesh)), given.smooth};
}

Shape extrusion_from(const api::Extrude& given, FieldReader& fields) {
  std::vector<Contour> contours(1 + given.holes.size());
  for (std::size_t i = 0; i < contours.size(); ++i) {
    for (const auto& [x, y] : i == 0 ? given.outline : given.holes[i - 1]) {
      contours[i].push_back({x, y, 0});
      if (!is_finite(contours[i].back())) {
        fail("a point of an Extrude is not finite");
      }
    }
  }
  const double depth = fields.size("depth", 1);
  if (depth == 0) {
    return Sphere{{}, 0};
  }
  auto made = checked_extrusion(std::move(contours), depth);
  if (const auto* fault = std::get_if<ContourFault>(&made)) {
    fail("in an Extrude: " + fault->message);
  }
  return std::get<MeshShape>(std::move(made));
}

/// Fonts are kept, so that all texts share their letters.
Font::Line line_of(const api::Text& given) {
  static std::mutex mutex;
  static std::map<std::filesystem::path, std::shared_ptr<Font>> fonts;
  if (!is_utf8(given.text)) {
    fail("the text of a Text is not UTF-8");
  }
  const std::filesystem::path path =
      given.font.empty() ? given.font : std::filesystem::absolute(file_at(given.font));
  const std::lock_guard lock(mutex);
  std::shared_ptr<Font>& font = fonts[path];
  if (!font) {
    font = path.empty() ? read_default_font() : std::make_shared<Font>(path, read_bytes(path));
  }
  return font->lay_out(given.text);
}

Group tube_from(const api::Polyline& given, FieldReader& fields) {
  std::vector<Point> corners;
  for (const api::Vec3 control : given.controls) {
    corners.push_back(as_point(vector_from(control)));
  }
  if (corners.size() < 2 || !std::ranges::all_of(corners, [](Point at) { return is_finite(at); })) {
    fail("a Polyline needs two or more controls, all of them finite");
  }
  SceneBuilder builder = builder_for_code();
  return tube_along(polyline_samples(corners), fields.length("radius", 0), builder, {});
}

struct LeafReader {
  Encoding encoding;
  Warnings& warnings;

  using List = std::initializer_list<GivenField>;

  template <class Read>
  Content with(std::string_view word, List list, Read read) const {
    GivenFields fields(word, {list.begin(), list.size()}, warnings);
    return read(fields);
  }

  Content shape(std::string_view word, List list) const {
    return with(word, list, [&](FieldReader& fields) {
      return shape_statements()[shape_statement_index(word)].read(fields, word);
    });
  }

  Content lamp(std::string_view word, List list) const {
    return with(word, list, [&](FieldReader& fields) -> Light {
      return read_point_light(fields, fields.vector("attenuation", {}), word == "SpotLight");
    });
  }

  Content camera(std::string_view word, List list) const {
    return with(word, list, [&](FieldReader& fields) {
      return read_camera(fields, word == "PerspectiveCamera");
    });
  }

  Content operator()(const api::Sphere& s) const {
    return shape("Sphere", {{"center", s.center}, {"radius", s.radius}});
  }
  Content operator()(const api::Box& s) const {
    return shape("Box", {{"min", s.min}, {"max", s.max}, {"round", s.round}});
  }
  Content operator()(const api::Cylinder& s) const {
    return shape("Cylinder",
                 {{"base", s.base}, {"top", s.top}, {"radius", s.radius}, {"caps", s.caps}});
  }
  Content operator()(const api::Cone& s) const {
    return shape("Cone", {{"base", s.base},
                          {"top", s.top},
                          {"radius", s.radius},
                          {"topRadius", s.top_radius},
                          {"caps", s.caps}});
  }
  Content operator()(const api::Capsule& s) const {
    return shape("Capsule", {{"base", s.base}, {"top", s.top}, {"radius", s.radius}});
  }
  Content operator()(const api::Disk& s) const {
    return shape("Disk", {{"center", s.center}, {"normal", s.normal}, {"radius", s.radius}});
  }
  Content operator()(const api::Rectangle& s) const {
    return shape(
        "Rectangle",
        {{"center", s.center}, {"normal", s.normal}, {"size", api::Vec3{s.width, s.height, 0}}});
  }
  Content operator()(const api::Torus& s) const {
    return shape("Torus", {{"center", s.center}, {"major", s.major}, {"minor", s.minor}});
  }
  Content operator()(const api::Plane& s) const {
    return shape("Plane", {{"normal", s.normal}, {"offset", s.offset}});
  }
  Content operator()(const api::Triangle& s) const {
    return shape("Triangle",
                 {{"vertex0", s.vertex0}, {"vertex1", s.vertex1}, {"vertex2", s.vertex2}});
  }
  Content operator()(const api::Mesh& s) const { return mesh_from(s); }
  Content operator()(const api::Extrude& s) const {
    return with("Extrude", {{"depth", s.depth}},
                [&](FieldReader& fields) { return extrusion_from(s, fields); });
  }
  Content operator()(const api::Text& s) const {
    return with("Text", {{"height", s.height}, {"depth", s.depth}}, [&](FieldReader& fields) {
      SceneBuilder builder = builder_for_code();
      return text_group(line_of(s), fields.size("height", 1), fields.size("depth", 1),
                        static_cast<double>(s.align) / 2, builder, {});
    });
  }
  Content operator()(const api::Polyline& s) const {
    return with("Polyline", {{"radius", s.radius}},
                [&](FieldReader& fields) { return tube_from(s, fields); });
  }

  Content operator()(const api::MeshFile& s) const {
    Files files;
    ObjFile file = read_obj(file_at(s.path), encoding, files);
    if (file.mesh.triangles.empty()) {
      fail(quote(s.path.string()) + " has no faces");
    }
    warnings = std::move(file.warnings);
    warnings.insert(warnings.end(), file.material_warnings.begin(), file.material_warnings.end());
    const auto mesh = std::make_shared<const Mesh>(std::move(file.mesh));
    return MeshShape{s.smooth.value_or(false) ? smoothed_by(FaceWeight::Angle, mesh) : mesh,
                     s.smooth.value_or(true), true};
  }

  Content operator()(const api::DirectionalLight& s) const {
    return with("DirectionalLight",
                {{"direction", s.direction}, {"color", s.color}, {"spread", s.spread}},
                read_directional_light);
  }
  Content operator()(const api::PointLight& s) const {
    return lamp("PointLight", {{"position", s.position},
                               {"color", s.color},
                               {"attenuation", s.attenuation},
                               {"radius", s.radius}});
  }
  Content operator()(const api::SpotLight& s) const {
    return lamp("SpotLight", {{"position", s.position},
                              {"direction", s.direction},
                              {"color", s.color},
                              {"attenuation", s.attenuation},
                              {"angle", s.angle},
                              {"softness", s.softness},
                              {"radius", s.radius}});
  }
  Content operator()(const api::AreaLight& s) const {
    return with("AreaLight",
                {{"center", s.center},
                 {"direction", s.direction},
                 {"size", api::Vec3{s.width, s.height, 0}},
                 {"color", s.color}},
                [](FieldReader& fields) {
                  SceneBuilder builder = builder_for_code();
                  return read_area_light(fields, builder, {});
                });
  }
  Content operator()(const api::PerspectiveCamera& s) const {
    return camera("PerspectiveCamera", {{"center", s.center},
                                        {"lookAt", s.look_at},
                                        {"up", s.up},
                                        {"angle", s.angle},
                                        {"aperture", s.aperture},
                                        {"focus", s.focus}});
  }
  Content operator()(const api::OrthographicCamera& s) const {
    return camera("OrthographicCamera",
                  {{"center", s.center}, {"lookAt", s.look_at}, {"up", s.up}, {"size", s.size}});
  }
  Content operator()(const api::Background& s) const {
    return with("Background",
                {{"color", s.color},
                 {"ambientLight", s.ambient_light},
                 {"horizon", s.horizon},
                 {"strength", s.strength}},
                [&](FieldReader& fields) {
                  Background background = read_background_colors(fields);
                  background.map = texture_at(s.map, encoding);
                  return background;
                });
  }
};

NodePtr leaf_from(const api::Leaf& leaf, const std::string& name, Encoding encoding,
                  Warnings& warnings) {
  return builder_for_code().add(std::visit(LeafReader{encoding, warnings}, leaf), {name});
}

}  // namespace

SceneBuilder builder_for_code() {
  return SceneBuilder([](const Span& span, std::string message) { fail(span, std::move(message)); },
                      INT64_MAX);
}

std::unique_ptr<const FromCode<NodePtr>> read_leaf(const api::Leaf& leaf, const std::string& name) {
  auto made = std::make_unique<FromCode<NodePtr>>();
  made->linear = leaf_from(leaf, name, Encoding::Linear, made->warnings);
  const auto read_again = [&]<class Given>(Given whole, std::filesystem::path Given::*path) {
    make_whole(whole.*path);
    made->read_srgb = [whole, name] {
      Warnings known;
      return leaf_from(whole, name, Encoding::Srgb, known);
    };
  };
  if (const auto* file = std::get_if<api::MeshFile>(&leaf)) {
    read_again(*file, &api::MeshFile::path);
  } else if (const auto* sky = std::get_if<api::Background>(&leaf);
             sky != nullptr && !sky->map.empty()) {
    read_again(*sky, &api::Background::map);
  }
  return made;
}

}  // namespace nr
