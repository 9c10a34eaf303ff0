#include "exports/gltf/stage.h"

#include "exports/gltf/materials.h"
#include "exports/last_written.h"
#include "formats/gltf/gltf.h"
#include "math/angle.h"
#include "scene/stage.h"

namespace nr {
namespace {

Affine looking_along(Vector direction, Vector up, Point origin) {
  return from_columns(cross(direction, up), up, -direction, origin);
}

/// Returns the numbers of a camera or a light that its frame does not hold.
std::vector<double> settings_of(const Node& node) {
  if (const auto* camera = node.leaf<Camera>()) {
    const auto* lens = std::get_if<Perspective>(&camera->lens);
    return {lens != nullptr ? lens->angle : std::get<Orthographic>(camera->lens).size};
  }
  const Light& light = *node.leaf<Light>();
  const Color color = std::visit([](const auto& kind) { return kind.color; }, light);
  const auto* lamp = std::get_if<PointLight>(&light);
  return {color.r, color.g, color.b, lamp != nullptr && lamp->beam ? lamp->beam->angle : 0};
}

Json camera_json(const Camera& camera, const HierarchyNode& own, const GltfSource& source) {
  const Extent& extent = source.geometries.extent();
  const double reach = length(own.first_origin - extent.center) + extent.radius;
  const PictureSize size = camera.size.value_or(source.size);
  const double aspect = 1.0 * size.width / size.height;
  // nestray measures a lens across the longer side, but a model's camera with no shape upright.
  const double shrinking = camera.is_spare && !camera.size ? 1 : std::max(aspect, 1.0);
  const auto* lens = std::get_if<Perspective>(&camera.lens);
  if (lens == nullptr) {
    const double half_height = std::get<Orthographic>(camera.lens).size / 2 / shrinking;
    return {{"type", "orthographic"},
            {"orthographic",
             {{"xmag", aspect * half_height},
              {"ymag", half_height},
              {"znear", 0},
              {"zfar", 1000 * reach}}}};
  }
  if (lens->aperture > 0) {
    source.losses.note(own.source->span(), "has no depth of field");
  }
  return {{"type", "perspective"},
          {"perspective",
           {{"yfov", 2 * std::atan(std::tan(radians(lens->angle / 2)) / shrinking)},
            {"aspectRatio", aspect},
            {"znear", 1e-4 * reach}}}};
}

/// Returns the strength at one unit's distance that lights the scene's middle as the lamp does.
double inverse_square_share(const PointLight& lamp, const HierarchyNode& own,
                            const GltfSource& source) {
  const Vector fading = lamp.attenuation;
  if (fading.x != 0 || fading.y != 0) {
    source.losses.note(own.source->span(),
                       "dims every lamp by the square of the distance, so this one is as bright as "
                       "before only at the middle of the scene");
  }
  const Extent& extent = source.geometries.extent();
  const double distance = std::max(length(own.first_origin - extent.center), extent.radius / 2);
  return distance * distance / dot(fading, Vector{1, distance, distance * distance});
}

Json light_json(const Light& light, const HierarchyNode& own, const GltfSource& source) {
  const auto* lamp = std::get_if<PointLight>(&light);
  const Color color = std::visit([](const auto& kind) { return kind.color; }, light);
  if (min_component(color) < 0) {
    source.losses.note(own.source->span(), "has no negative light");
  }
  if (lamp != nullptr ? lamp->radius > 0 : std::get<DirectionalLight>(light).spread > 0) {
    source.losses.note(own.source->span(), "gives a light no size, so its shadows are hard");
  }
  const double strength = std::max(max_component(color), 0.0);
  const double share = lamp != nullptr ? inverse_square_share(*lamp, own, source) : 1;
  Json json{{"type", lamp == nullptr ? "directional"
                     : lamp->beam    ? "spot"
                                     : "point"},
            {"color", gltf_factor(strength > 0 ? (1 / strength) * color : grey(1), source)},
            {"intensity", kLuxOfWhite * strength * share}};
  if (lamp != nullptr && lamp->range < kInfinity) {
    json["range"] = lamp->range;
  }
  if (lamp != nullptr && lamp->beam) {
    if (lamp->beam->angle > 180) {
      source.losses.note(own.source->span(), "has no beam wider than 180 degrees");
    }
    const double outer = std::clamp(radians(lamp->beam->angle / 2), 1e-6, 1.570796);
    json["spot"] = {{"outerConeAngle", outer},
                    {"innerConeAngle", outer * std::min(1 - lamp->beam->softness, 0.999)}};
  }
  return json;
}

}  // namespace

NodePtr view_to_add(const SceneGraph& scene, const std::optional<std::string>& camera_path,
                    PictureSize size) {
  Stage stage = set_stage(scene, camera_path, size, scene.settings.lookout);
  if (stage.camera_node == &last_written(*scene.root, &Summary::has_camera) && !camera_path &&
      !scene.settings.lookout) {
    return nullptr;
  }
  stage.camera.size = size;
  return make_node(stage.camera, "view");
}

Affine frame_of_camera_or_light(const Node& node) {
  if (const auto* camera = node.leaf<Camera>()) {
    return looking_along(camera->direction, camera->up, camera->center);
  }
  const Light& light = *node.leaf<Light>();
  const auto* lamp = std::get_if<PointLight>(&light);
  if (lamp != nullptr && !lamp->beam) {
    return translation(as_vector(lamp->position));
  }
  const Vector direction =
      lamp != nullptr ? lamp->beam->direction : std::get<DirectionalLight>(light).direction;
  return looking_along(direction, tangents_of(direction).second,
                       lamp != nullptr ? lamp->position : Point{});
}

bool differs_only_in_frame(const Node& first, const Node& second) {
  return settings_of(first) == settings_of(second);
}

void add_camera_or_light(const HierarchyNode& own, const GltfSource& source, GltfOutput& output,
                         Json& node) {
  if (const auto* camera = own.source->leaf<Camera>()) {
    node["camera"] = output.add("/cameras", camera_json(*camera, own, source));
    return;
  }
  output.extension(node, "KHR_lights_punctual")["light"] =
      output.add_once("/extensions/KHR_lights_punctual/lights",
                      light_json(*own.source->leaf<Light>(), own, source));
}

}  // namespace nr
