#include "base/overloaded.h"
#include "courses/export/text/numbers.h"
#include "courses/export/text/scene.h"
#include "courses/export/text/steps.h"

namespace nr {
namespace {

std::string light_line(const Light& light, const Dialect& dialect) {
  if (const auto* directional = std::get_if<DirectionalLight>(&light)) {
    return "  DirectionalLight { " + fields_text(*directional) + " }\n";
  }
  const auto& point = std::get<PointLight>(light);
  std::string fading;
  if (dialect.has("falloff")) {
    fading = "  falloff " + plain_text(point.attenuation.z);
  } else if (dialect.has("attenuation") && point.attenuation != PointLight{}.attenuation) {
    fading = "  attenuation " + plain_text(point.attenuation);
  }
  return fmt::format("  PointLight {{ position {}  color {}{} }}\n", plain_text(point.position),
                     plain_text(point.color), fading);
}

std::string lights_block(const PlainScene& scene, const Dialect& dialect) {
  std::string text = fmt::format("Lights {{\n  numLights {}\n", scene.lights.size());
  for (const Light& light : scene.lights) {
    text += light_line(light, dialect);
  }
  return text + "}\n\n";
}

std::string object_line(const PlainObject& object, const Dialect& dialect) {
  const std::string shape = std::visit(
      Overloaded{
          [](const Sphere& sphere) {
            return fmt::format("Sphere {{ center {}  radius {} }}", plain_text(sphere.center),
                               plain_text(sphere.radius));
          },
          [](const Plane& plane) { return "Plane { " + fields_text(plane) + " }"; },
          [](const Triangle& triangle) { return "Triangle { " + fields_text(triangle) + " }"; },
          [](const PlainMesh& mesh) { return "TriangleMesh { obj_file " + mesh.path + " }"; },
      },
      object.shape);
  const std::string steps = steps_text(factors_of(object.world_from_local), dialect);
  return "  " + (steps.empty() ? shape : "Transform { " + steps + "  " + shape + " }") + "\n";
}

}  // namespace

std::string counted_text(const PlainScene& scene, const Dialect& dialect) {
  std::string text = camera_block(scene, dialect) + lights_block(scene, dialect) +
                     background_block(scene, dialect) + materials_block(scene, dialect);
  text += fmt::format("Group {{\n  numObjects {}\n", scene.objects.size());
  std::optional<std::size_t> current;
  for (const PlainObject& object : scene.objects) {
    if (current != object.material) {
      current = object.material;
      text += fmt::format("  MaterialIndex {}\n", object.material);
    }
    text += object_line(object, dialect);
  }
  text += "}\n";
  return text;
}

}  // namespace nr
