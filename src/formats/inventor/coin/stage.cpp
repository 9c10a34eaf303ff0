#include "formats/inventor/coin/stage.h"

#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/nodes/SoNodes.h>

#include "math/angle.h"

namespace nr::coin {
namespace {

template <class Source>
PlacedCamera placed(const Source& source, std::variant<Perspective, Orthographic> lens) {
  Camera camera;
  camera.lens = lens;
  camera.is_spare = true;
  return {camera, step_of(source.position, source.orientation, nullptr)};
}

Perspective lens_of(const SoSFFloat& radians) {
  return {std::clamp(degrees(radians.getValue()), 1e-3, 179.0)};
}

Vector direction_of(const SoSFVec3f& field) {
  const Vector direction = vector_of(field.getValue());
  return length(direction) > 0 ? unit(direction) : Vector{0, 0, -1};
}

template <class Source>
Color strength_of(const Source& light) {
  return std::max(light.intensity.getValue(), 0.0F) * color_of(light.color.getValue());
}

template <class Source>
PointLight lamp_of(const Source& source) {
  PointLight light;
  light.position = as_point(vector_of(source.location.getValue()));
  light.color = strength_of(source);
  if constexpr (requires { source.attenuation; }) {
    const Vector attenuation = vector_of(source.attenuation.getValue());
    light.attenuation = attenuation == Vector{} ? light.attenuation : attenuation;
  }
  return light;
}

/// `bright` is the half angle within which the light keeps its strength, in radians.
template <class Source>
PointLight spot_of(const Source& source, double bright) {
  PointLight light = lamp_of(source);
  const double edge = std::clamp<double>(source.cutOffAngle.getValue(), 1e-6, kPi / 2);
  light.beam = {direction_of(source.direction), degrees(2 * edge),
                std::clamp(1 - bright / edge, 0.0, 1.0)};
  return light;
}

}  // namespace

std::optional<PlacedCamera> camera_of(SoNode& node) {
  if (const auto* camera = as<SoPerspectiveCamera>(&node)) {
    return placed(*camera, lens_of(camera->heightAngle));
  }
  if (const auto* camera = as<SoOrthographicCamera>(&node)) {
    return placed(*camera, Orthographic{std::max(std::abs(camera->height.getValue()), 1e-30F)});
  }
  if (const auto* viewpoint = as<SoVRMLViewpoint>(&node)) {
    PlacedCamera camera = placed(*viewpoint, lens_of(viewpoint->fieldOfView));
    if (viewpoint->position.isDefault()) {
      // Coin's default is the origin, which is not VRML's.
      camera.step.rest.translation = camera.step.matrix.translation = {0, 0, 10};
    }
    return camera;
  }
  return std::nullopt;
}

std::optional<Light> light_of(SoNode& node) {
  if (const auto* on = as<SoSFBool>(node.getField("on")); on == nullptr || !on->getValue()) {
    return std::nullopt;
  }
  if (const auto* light = as<SoDirectionalLight>(&node)) {
    return DirectionalLight{direction_of(light->direction), strength_of(*light)};
  }
  if (const auto* light = as<SoVRMLDirectionalLight>(&node)) {
    return DirectionalLight{direction_of(light->direction), strength_of(*light)};
  }
  if (const auto* light = as<SoPointLight>(&node)) {
    return lamp_of(*light);
  }
  if (const auto* light = as<SoVRMLPointLight>(&node)) {
    return lamp_of(*light);
  }
  if (const auto* light = as<SoSpotLight>(&node)) {
    // OpenGL dims it by the cosine to the power of 128 times the rate. This is where 0.9 is left.
    const double power = 128 * light->dropOffRate.getValue();
    return spot_of(*light, power > 0 ? std::acos(std::pow(0.9, 1 / power)) : kPi);
  }
  if (const auto* light = as<SoVRMLSpotLight>(&node)) {
    return spot_of(*light, light->beamWidth.getValue());
  }
  return std::nullopt;
}

}  // namespace nr::coin
