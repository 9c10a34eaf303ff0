// glTF's cameras and punctual lights. Both look down their node's -z.

#include "animation/skeleton/model_pose.h"
#include "base/text.h"
#include "formats/gltf/gltf.h"
#include "formats/gltf/material.h"
#include "formats/gltf/parts.h"
#include "math/angle.h"

namespace nr {
namespace {

PictureSize size_of_aspect(double aspect) {
  constexpr double kLongerSide = 800;
  const auto side = [](double share) {
    return static_cast<int>(std::max(std::round(kLongerSide * std::min(share, 1.0)), 1.0));
  };
  return {side(aspect), side(1 / aspect)};
}

/// tinygltf gives 0 for a far plane that is not there.
Clipping clipping_of(double near, double far) {
  // NOLINTNEXTLINE(bugprone-narrowing-conversions): clang-tidy 14 misjudges an infinity.
  return {std::max(near, 0.0), far > near ? far : kInfinity};
}

Camera gltf_camera(const tinygltf::Camera& source, const GltfDocument& document,
                   const std::string& where) {
  Camera camera;
  camera.is_spare = true;
  if (source.type == "orthographic") {
    const double across = std::abs(source.orthographic.xmag);
    const double down = std::abs(source.orthographic.ymag);
    if (across == 0 || down == 0) {
      document.refuse(where, "has a camera whose xmag or ymag is 0");
    }
    camera.lens = Orthographic{2 * std::max(across, down)};
    camera.size = size_of_aspect(across / down);
    camera.clipping = clipping_of(source.orthographic.znear, source.orthographic.zfar);
    return camera;
  }
  const double height = source.perspective.yfov;
  const double aspect = source.perspective.aspectRatio;
  if (height <= 0 || height >= kPi) {
    document.refuse(where,
                    fmt::format("has a camera whose yfov is {}, not between 0 and pi", height));
  }
  camera.lens = Perspective{degrees(2 * std::atan(std::max(aspect, 1.0) * std::tan(height / 2)))};
  camera.clipping = clipping_of(source.perspective.znear, source.perspective.zfar);
  camera.size = aspect > 0 ? std::optional(size_of_aspect(aspect)) : std::nullopt;
  return camera;
}

/// Its colour is in lux, or in candela.
Light gltf_light(const tinygltf::Light& source, const GltfDocument& document,
                 const std::string& where) {
  const std::vector<double>& tint = source.color;
  const Color color = std::max(source.intensity, 0.0) *
                      (tint.size() == 3 ? Color{tint[0], tint[1], tint[2]} : grey(1));
  if (source.type == "directional") {
    return DirectionalLight{{0, 0, -1}, color};
  }
  // NOLINTNEXTLINE(bugprone-narrowing-conversions): clang-tidy 14 misjudges an infinity.
  PointLight light{{}, color, {0, 0, 1}, std::nullopt, source.range > 0 ? source.range : kInfinity};
  if (source.type == "spot") {
    const double outer = std::clamp(source.spot.outerConeAngle, 1e-6, kPi / 2);
    light.beam = Beam{{0, 0, -1},
                      degrees(2 * outer),
                      std::clamp(1 - source.spot.innerConeAngle / outer, 0.0, 1.0)};
  } else if (source.type != "point") {
    document.refuse(where, "has a light of the unknown type " + quote(source.type));
  }
  return light;
}

/// What all the lights give, in lux, at the point of a box that is nearest to each.
double illuminance_on(const Bounds& box, const std::vector<Light>& lights) {
  double lux = 0;
  for (const Light& light : lights) {
    const auto* point = std::get_if<PointLight>(&light);
    if (point == nullptr) {
      lux += max_component(std::get<DirectionalLight>(light).color);
      continue;
    }
    const Point at = point->position;
    const Point nearest{std::clamp(at.x, box.min.x, box.max.x),
                        std::clamp(at.y, box.min.y, box.max.y),
                        std::clamp(at.z, box.min.z, box.max.z)};
    // A lamp in a room is about as far from its walls as from its floor and ceiling.
    const Vector size = box.size();
    const double distance = std::max(length(nearest - at), std::min({size.x, size.y, size.z}) / 2);
    lux += distance > 0 ? max_component(point->color) / (distance * distance) : 0;
  }
  return lux;
}

/// The median over the model's parts, so that neither a vast floor nor a lampshade decides it.
double typical_illuminance(const Model& model) {
  const std::vector<PosedNode> pose = pose_of(model, nullptr, 0);
  const std::vector<std::size_t> drawn = drawn_nodes(model);
  std::vector<Light> lights;
  for (const std::size_t i : drawn) {
    if (const std::optional<Light>& light = model.nodes[i].light) {
      lights.push_back(pose[i].model_from_local * *light);
    }
  }
  std::vector<double> readings;
  for (const std::size_t i : drawn) {
    if (const std::optional<std::size_t> mesh = model.nodes[i].mesh) {
      for (const ModelPart& part : model.meshes[*mesh]) {
        const double lux = illuminance_on(pose[i].model_from_local * part.mesh->bounds, lights);
        readings.push_back(std::isnan(lux) ? 0 : lux);
      }
    }
  }
  std::sort(readings.begin(), readings.end());
  return readings.empty() ? 1 : readings[readings.size() / 2];
}

/// Returns the share of white that one lux gives a white surface. Other tools, and Blender's
/// unitless mode, export the same lamp hundreds of times brighter or dimmer, so those are metered.
double exposure_for(const Model& model, std::string_view generator) {
  constexpr double kNearlyBlack = 0.02;
  const double lux = typical_illuminance(model);
  if (generator.starts_with("nestray ") ||
      (generator.starts_with("Khronos glTF Blender I/O") && lux / kLuxOfWhite > kNearlyBlack)) {
    return 1 / kLuxOfWhite;
  }
  return lux > 1 ? 1 / lux : 1;
}

/// The curve of `shown_under` is for the hue alone, since the strength is not a share of white.
Color exposed(Color color, double exposure, Encoding encoding) {
  const double strength = max_component(color);
  return strength > 0 ? exposure * strength * shown_under(encoding, (1 / strength) * color)
                      : Color{};
}

}  // namespace

void read_gltf_cameras(GltfDocument& document, Model& model) {
  const tinygltf::Model& parsed = document.parsed();
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    if (const int index = parsed.nodes[i].camera; index != -1) {
      const std::string where = gltf_place("nodes", i);
      model.nodes[i].camera =
          gltf_camera(document.item_of(parsed.cameras, "cameras", index, where), document, where);
    }
  }
}

void read_gltf_lights(GltfDocument& document, Encoding encoding, Model& model) {
  const tinygltf::Model& parsed = document.parsed();
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const tinygltf::Value& index =
        extension_member(parsed.nodes[i].extensions, "KHR_lights_punctual", "light");
    if (index.IsNumber()) {
      const std::string where = gltf_place("nodes", i);
      model.nodes[i].light = gltf_light(
          document.item_of(parsed.lights, "lights", index_from(index), where), document, where);
    }
  }
  const double exposure = exposure_for(model, parsed.asset.generator);
  for (ModelNode& node : model.nodes) {
    if (node.light) {
      std::visit([&](auto& kind) { kind.color = exposed(kind.color, exposure, encoding); },
                 *node.light);
    }
  }
}

}  // namespace nr
