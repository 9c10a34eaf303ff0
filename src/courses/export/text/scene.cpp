#include "courses/export/text/scene.h"

#include "courses/export/text/numbers.h"

namespace nr {
namespace {

template <class Value>
std::string field_line(std::string_view word, Value value) {
  return fmt::format("  {} {}\n", word, plain_text(value));
}

}  // namespace

std::string camera_block(const PlainScene& scene, const Dialect& dialect) {
  const Camera& camera = scene.camera;
  std::string text = fmt::format("{} {{\n", dialect.either(kind_of(camera), "Camera"));
  text += field_line("center", camera.center);
  text += field_line("direction", camera.direction);
  text += field_line("up", camera.written_up.value_or(camera.up));
  if (const auto* lens = std::get_if<Perspective>(&camera.lens)) {
    text += field_line(dialect.either("angle", "fov"), lens->angle);
  } else {
    text += field_line("size", std::get<Orthographic>(camera.lens).size);
  }
  if (dialect.has("width")) {
    text += fmt::format("  width {}\n  height {}\n", scene.size.width, scene.size.height);
  }
  return text + "}\n\n";
}

std::string background_block(const PlainScene& scene, const Dialect& dialect) {
  std::string text = "Background {\n" + field_line("color", scene.background);
  if (dialect.has_ambient_light()) {
    text += field_line(dialect.either("ambientLight", "ambient_light"), scene.ambient);
  }
  if (scene.cube_map) {
    text += fmt::format("  {} {}\n", dialect.either("cubeMap", "cube_map"), *scene.cube_map);
  }
  return text + "}\n\n";
}

std::string materials_block(const PlainScene& scene, const Dialect& dialect) {
  std::string text = "Materials {\n";
  if (dialect.has("numMaterials")) {
    text += fmt::format("  numMaterials {}\n", scene.materials.size());
  }
  for (const std::string& material : scene.materials) {
    text += "  " + material + "\n";
  }
  return text + "}\n\n";
}

std::string fields_text(const Plane& plane) {
  return fmt::format("normal {}  offset {}", plain_text(plane.normal), plain_text(plane.offset));
}

std::string fields_text(const Triangle& triangle) {
  return fmt::format("vertex0 {}  vertex1 {}  vertex2 {}", plain_text(triangle.vertices[0]),
                     plain_text(triangle.vertices[1]), plain_text(triangle.vertices[2]));
}

std::string fields_text(const DirectionalLight& light) {
  return fmt::format("direction {}  color {}", plain_text(light.direction),
                     plain_text(light.color));
}

}  // namespace nr
