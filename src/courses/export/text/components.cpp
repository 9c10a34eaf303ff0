#include "base/overloaded.h"
#include "courses/export/text/numbers.h"
#include "courses/export/text/scene.h"
#include "courses/export/text/steps.h"

namespace nr {
namespace {

std::string node_around(const Factors& factors, const std::string& body, const Dialect& dialect) {
  const std::string steps = steps_text(factors, dialect);
  return "Node { " + (steps.empty() ? "" : "Transform { " + steps + " }  ") + body + " }";
}

std::string light_node(const Light& light, const Dialect& dialect) {
  Factors place;
  std::string fields;
  if (const auto* point = std::get_if<PointLight>(&light)) {
    place.translation = as_vector(point->position);
    fields = fmt::format("point  color {}  attenuation {}", plain_text(point->color),
                         plain_text(point->attenuation.z));
  } else {
    fields = "directional  " + fields_text(std::get<DirectionalLight>(light));
  }
  return node_around(place, "Component<Light> { type " + fields + " }", dialect);
}

std::string object_components(const PlainObject& object) {
  const std::string shape = std::visit(
      Overloaded{
          [](const Sphere& sphere) { return "sphere  radius " + plain_text(sphere.radius); },
          [](const Plane& plane) { return "plane  " + fields_text(plane); },
          [](const Triangle& triangle) { return "triangle  " + fields_text(triangle); },
          [](const PlainMesh& mesh) { return "mesh  obj_file " + mesh.path; },
      },
      object.shape);
  return fmt::format("Component<Material> {{ index {} }}  Component<Object> {{ type {} }}",
                     object.material, shape);
}

std::string object_node(const PlainObject& object, const Dialect& dialect) {
  // Here a sphere has no centre but its node's.
  const auto* sphere = std::get_if<Sphere>(&object.shape);
  const Vector center = sphere != nullptr ? as_vector(sphere->center) : Vector{};
  Factors outer = factors_of(object.world_from_local * translation(center));
  std::string body = object_components(object);
  if (outer.inner_turn != Vector{}) {
    // A node cannot shear, so the turn before the scale gets one of its own.
    Factors inner;
    std::swap(inner.outer_turn, outer.inner_turn);
    body = node_around(inner, body, dialect);
  }
  return node_around(outer, body, dialect);
}

}  // namespace

std::string component_text(const PlainScene& scene, const Dialect& dialect) {
  std::string text = camera_block(scene, dialect) + background_block(scene, dialect) +
                     materials_block(scene, dialect) + "Scene {\n";
  for (const Light& light : scene.lights) {
    text += "  " + light_node(light, dialect) + "\n";
  }
  for (const PlainObject& object : scene.objects) {
    text += "  " + object_node(object, dialect) + "\n";
  }
  text += "}\n";
  return text;
}

}  // namespace nr
