#include "api/snippet.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/convert.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "language/evaluator.h"

namespace nr {
namespace {

namespace api = nestray;

/// One statement, a field at a time. A number keeps every bit.
class Line {
 public:
  explicit Line(std::string_view word) : word_(word) {}

  Line& operator()(std::string_view field, double number) { return numbers(field, {number}); }
  Line& operator()(std::string_view field, api::Vec3 v) { return numbers(field, {v.x, v.y, v.z}); }
  Line& operator()(std::string_view field, api::Color c) { return numbers(field, {c.r, c.g, c.b}); }
  Line& operator()(std::string_view field, bool is_on) { return add(field, is_on ? "on" : "off"); }
  Line& operator()(std::string_view field, const std::filesystem::path& path) {
    if (path.string().find_first_of("\"\n") != std::string::npos) {
      fail("a scene cannot name " + quote(path.string()) + ", which holds a quote or a line break");
    }
    return path.empty() ? *this
                        : add(field, "\"" + std::filesystem::absolute(path).string() + "\"");
  }
  template <class Value>
  Line& operator()(std::string_view field, const std::optional<Value>& value) {
    return value ? (*this)(field, *value) : *this;
  }

  std::string text() const { return fmt::format("{} {{{} }}\n", word_, fields_); }

 private:
  Line& add(std::string_view field, const std::string& value) {
    fields_ += fmt::format(" {} {}", field, value);
    return *this;
  }

  Line& numbers(std::string_view field, const std::vector<double>& values) {
    const std::string text = fmt::format("{}", fmt::join(values, " "));
    if (!std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); })) {
      fail(fmt::format("the '{}' of a {} is {}, which is not finite", field, word_, text));
    }
    return add(field, text);
  }

  std::string_view word_;
  std::string fields_;
};

Line line_of(const api::Sphere& s) {
  return Line("Sphere")("center", s.center)("radius", s.radius);
}
Line line_of(const api::Box& s) {
  return Line("Box")("min", s.min)("max", s.max);
}
Line line_of(const api::Cylinder& s) {
  return Line("Cylinder")("base", s.base)("top", s.top)("radius", s.radius)("caps", s.caps);
}
Line line_of(const api::Cone& s) {
  Line line = Line("Cone")("base", s.base)("top", s.top)("caps", s.caps);
  return line("radius", s.radius)("topRadius", s.top_radius);
}
Line line_of(const api::Capsule& s) {
  return Line("Capsule")("base", s.base)("top", s.top)("radius", s.radius);
}
Line line_of(const api::Disk& s) {
  return Line("Disk")("center", s.center)("normal", s.normal)("radius", s.radius);
}
Line line_of(const api::Torus& s) {
  return Line("Torus")("center", s.center)("major", s.major)("minor", s.minor);
}
Line line_of(const api::Plane& s) {
  return Line("Plane")("normal", s.normal)("offset", s.offset);
}
Line line_of(const api::Triangle& s) {
  return Line("Triangle")("vertex0", s.vertex0)("vertex1", s.vertex1)("vertex2", s.vertex2);
}
Line line_of(const api::MeshFile& s) {
  return Line("TriangleMesh")("obj_file", s.path)("smooth", s.smooth);
}
Line line_of(const api::DirectionalLight& s) {
  return Line("DirectionalLight")("direction", s.direction)("color", s.color);
}
Line line_of(const api::PointLight& s) {
  return Line("PointLight")("position", s.position)("color", s.color)("attenuation", s.attenuation);
}
Line line_of(const api::SpotLight& s) {
  Line line = Line("SpotLight")("position", s.position)("direction", s.direction)("color", s.color);
  return line("attenuation", s.attenuation)("angle", s.angle)("softness", s.softness);
}
Line line_of(const api::PerspectiveCamera& s) {
  Line line = Line("PerspectiveCamera")("center", s.center)("lookAt", s.look_at);
  return line("up", s.up)("angle", s.angle);
}
Line line_of(const api::OrthographicCamera& s) {
  Line line = Line("OrthographicCamera")("center", s.center)("lookAt", s.look_at);
  return line("up", s.up)("size", s.size);
}
Line line_of(const api::Background& s) {
  return Line("Background")("color", s.color)("ambientLight", s.ambient_light);
}
Line line_of(const api::Phong& m) {
  Line line = Line("Material")("texture", m.texture);
  if (m.diffuse != api::kRemainder) {
    line("diffuseColor", m.diffuse);
  }
  line("specularColor", m.specular)("exponent", m.exponent)("reflectiveColor", m.reflective);
  line("transparentColor", m.transparent)("indexOfRefraction", m.index_of_refraction);
  return line("emissiveColor", m.emissive)("castShadows", m.casts_shadows);
}

/// The first child of the scene, with no span into a text that is about to go.
Child child_from_text(const std::string& text, std::vector<Diagnostic>& warnings) {
  Files files;
  Diagnostics diagnostics;
  const auto source = std::make_shared<const SourceFile>("<code>", text);
  Evaluator evaluator(source, {"native", std::nullopt}, files, diagnostics);
  const Child child = evaluator.evaluate({}, diagnostics).root->children().front();
  warnings = diagnostics.all();
  return {make_node(child.node->content()), child.material};
}

/// No statement holds a mesh's vertices.
Child child_from_mesh(const api::Mesh& given) {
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
  return {make_node(Shape(MeshShape{std::make_shared<const Mesh>(std::move(mesh)), given.smooth})),
          nullptr};
}

}  // namespace

Snippet::Snippet(const api::Leaf& leaf) {
  linear_ = std::visit(Overloaded{[](const api::Mesh& mesh) { return child_from_mesh(mesh); },
                                  [&](const auto& kind) {
                                    return child_from_text(line_of(kind).text(), warnings_);
                                  }},
                       leaf);
  if (const auto* file = std::get_if<api::MeshFile>(&leaf)) {
    text_ = line_of(*file).text();
  }
}

Snippet::Snippet(const api::Phong& phong) {
  const std::string text = line_of(phong).text() + "Sphere { }\n";
  linear_ = child_from_text(text, warnings_);
  text_ = phong.texture.empty() ? "" : text;
}

const Child& Snippet::under(Encoding encoding) const {
  if (encoding == Encoding::Linear || text_.empty()) {
    return linear_;
  }
  std::call_once(decoding_, [&] {
    std::vector<Diagnostic> known;
    srgb_ = child_from_text(text_ + "Settings { encoding srgb }\n", known);
  });
  return srgb_;
}

}  // namespace nr
