// glTF's cameras and punctual lights. Both look down their node's -z.

#include "assets/gltf_material.h"
#include "assets/gltf_parts.h"
#include "base/text.h"
#include "math/angle.h"
#include "motion/model_pose.h"

namespace nr {
namespace {

PictureSize size_of_aspect(double aspect) {
  constexpr double kLongerSide = 800;
  const auto side = [](double share) {
    return static_cast<int>(std::max(std::round(kLongerSide * std::min(share, 1.0)), 1.0));
  };
  return {side(aspect), side(1 / aspect)};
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
    return camera;
  }
  const double height = source.perspective.yfov;
  const double aspect = source.perspective.aspectRatio;
  if (height <= 0 || height >= kPi) {
    document.refuse(where,
                    fmt::format("has a camera whose yfov is {}, not between 0 and pi", height));
  }
  camera.lens = Perspective{degrees(2 * std::atan(std::max(aspect, 1.0) * std::tan(height / 2)))};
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
  PointLight light{{}, color, {0, 0, 1}, std::nullopt};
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

Bounds bounds_at_rest(const Model& model, const std::vector<PosedNode>& pose) {
  Bounds bounds;
  for (const std::size_t i : drawn_nodes(model)) {
    if (const std::optional<std::size_t> mesh = model.nodes[i].mesh) {
      for (const ModelPart& part : model.meshes[*mesh]) {
        bounds.include(pose[i].model_from_local * part.mesh->bounds);
      }
    }
  }
  return bounds;
}

/// Tools export the same lamp hundreds of times brighter or dimmer. So, as a camera would, this
/// stops down until all the lights together give white at the model's middle.
double exposure_for(const Model& model) {
  const std::vector<PosedNode> pose = pose_of(model, nullptr, 0);
  const Bounds bounds = bounds_at_rest(model, pose);
  const Point middle = bounds.empty() ? Point{} : bounds.center();
  const double nearest = bounds.empty() ? 1 : length(bounds.size()) / 8;
  double lux = 0;
  for (const std::size_t i : drawn_nodes(model)) {
    if (const std::optional<Light>& light = model.nodes[i].light) {
      const Color color = std::visit([](const auto& kind) { return kind.color; }, *light);
      const double distance =
          std::holds_alternative<PointLight>(*light)
              ? std::max(length(pose[i].model_from_local * Point{} - middle), nearest)
              : 1;
      lux += std::max({color.r, color.g, color.b}) / (distance * distance);
    }
  }
  return lux > 1 ? 1 / lux : 1;
}

/// The curve of `shown_under` is for the hue alone, since the strength is not a share of white.
Color exposed(Color color, double exposure, Encoding encoding) {
  const double strength = std::max({color.r, color.g, color.b});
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
  const double exposure = exposure_for(model);
  for (ModelNode& node : model.nodes) {
    if (node.light) {
      std::visit([&](auto& kind) { kind.color = exposed(kind.color, exposure, encoding); },
                 *node.light);
    }
  }
}

}  // namespace nr
