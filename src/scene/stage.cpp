#include "scene/stage.h"

#include <cassert>

#include <fmt/format.h>

#include <unordered_set>

#include "base/diagnostic.h"
#include "base/text.h"
#include "math/angle.h"
#include "scene/graph/measure.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

/// Visits, last written first, the leaves below nodes whose summary has `flag`, each only once.
template <class Visit>
void walk_backward(const Node& root, bool Summary::*flag, Visit visit) {
  std::unordered_set<const Node*> seen;
  std::vector<std::pair<const Node*, Affine>> waiting{{&root, {}}};
  while (!waiting.empty()) {
    const auto [node, world_from_local] = waiting.back();
    waiting.pop_back();
    if (!seen.insert(node).second) {
      continue;
    }
    if (!node->is_group()) {
      visit(*node, world_from_local);
    }
    for (const Child& child : node->children()) {
      if (child.node->summary().*flag && !child.node->is_singular()) {
        waiting.emplace_back(child.node.get(), world_from_local * child.node->parent_from_local());
      }
    }
  }
}

/// The last block that says what the sky shows gives all of it, but may leave the colour to an
/// earlier one. Returns the last ambient light.
std::optional<Color> read_backgrounds(const Node& root, Sky& sky) {
  std::optional<Color> color;
  std::optional<Color> ambient;
  walk_backward(root, &Summary::has_background, [&](const Node& node, const Affine& matrix) {
    const auto& earlier = *node.leaf<Background>();
    if (!color && sky.is_uniform()) {
      sky = {sky.color,   earlier.horizon,  earlier.cube_map,
             earlier.map, earlier.strength, inverse(matrix).value_or(Affine{})};
    }
    color = color ? color : earlier.color;
    ambient = ambient ? ambient : earlier.ambient;
  });
  sky.color = color.value_or(sky.color);
  return ambient;
}

int rank_of(const Node& node) {
  const Camera& camera = *node.leaf<Camera>();
  return !camera.is_spare ? 2 : camera.is_preferred ? 1 : 0;
}

/// The last camera at or below a node. The result's node is null if there is none.
PlacedNode last_camera(const PlacedNode& top) {
  PlacedNode last;
  if (top.is_singular || !top.node->summary().has_camera) {
    return last;
  }
  walk_backward(*top.node, &Summary::has_camera, [&](const Node& node, const Affine& below) {
    if (last.node == nullptr || rank_of(node) > rank_of(*last.node)) {
      last = {&node, "", top.world_from_local * below};
    }
  });
  return last;
}

PlacedNode named_camera(const Node& root, const std::string& path, const Span& asked_at) {
  const PlacedNode named = find_node(root, path, asked_at);
  PlacedNode camera = last_camera(named);
  if (camera.node == nullptr) {
    fail(asked_at,
         named.node->summary().has_camera
             ? fmt::format("the camera {} is under a singular transform", quote(path))
             : fmt::format("{} is a {}, not a camera", quote(path), kind_of(*named.node)));
  }
  return camera;
}

PlacedNode chosen_camera(const SceneGraph& scene, const std::optional<std::string>& path) {
  if (path) {
    return named_camera(*scene.root, *path, {});
  }
  if (scene.settings.camera) {
    return named_camera(*scene.root, *scene.settings.camera, scene.settings.place_of("camera"));
  }
  return last_camera(placed_root(*scene.root));
}

/// Returns a camera in front, a little to the right and above, just far enough to show everything.
Camera framing_camera(const Node& root, PictureSize size) {
  constexpr double kAngle = 35;
  constexpr double kMargin = 1.12;
  const Extent extent = conservative_extent(root);
  const double radius = extent.radius > 0 ? extent.radius : 1;
  const double narrowing =
      static_cast<double>(std::min(size.width, size.height)) / std::max(size.width, size.height);
  const double half_angle = std::atan(narrowing * std::tan(radians(kAngle / 2)));
  const Vector direction = unit(Vector{-0.45, -0.35, -1});
  return {extent.center - (kMargin * radius / std::sin(half_angle)) * direction, direction,
          unit(across({0, 1, 0}, direction)), Perspective{kAngle}};
}

/// A model's camera with no shape of its own gives its view from top to bottom.
void keep_height_of_view(Camera& camera, PictureSize size) {
  if (!camera.is_spare || camera.size || size.width <= size.height) {
    return;
  }
  if (auto* lens = std::get_if<Perspective>(&camera.lens)) {
    lens->angle =
        2 * degrees(std::atan(std::tan(radians(lens->angle / 2)) * size.width / size.height));
  } else {
    std::get<Orthographic>(camera.lens).size *= 1.0 * size.width / size.height;
  }
}

/// Moves a camera by the steps of a block with `lookAt`, so that both give the same picture.
Camera moved_to(const Lookout& lookout, const Settings& settings, Camera camera) {
  camera.center = lookout.center;
  camera.direction = unit(lookout.target - lookout.center);
  camera.up = unit(across(unit(lookout.up), camera.direction));
  camera.written_up = lookout.up;
  if (camera.clipping) {
    camera.clipping->far = kInfinity;  // The file's own was chosen for another place.
  }
  if (!is_finite(camera.up)) {
    settings.refuse("view",
                    "needs a target away from its centre, and an up that is not along the view");
  }
  const bool is_perspective = std::holds_alternative<Perspective>(camera.lens);
  if (lookout.width <= 0 || (is_perspective && lookout.width >= 180)) {
    settings.refuse("view",
                    "ends in the camera's angle, between 0 and 180, or in its size, above 0");
  }
  camera.target = lookout.target;
  if (is_perspective) {
    camera.lens = Perspective{lookout.width, std::get<Perspective>(camera.lens).aperture};
  } else {
    camera.lens = Orthographic{lookout.width};
  }
  return Affine{} * camera;
}

std::vector<PlacedLight> placed_lights(const Node& root, const LightingRules& rules) {
  std::vector<PlacedLight> lights;
  walk_down(root, Affine{},
            [&](const Child& child, std::uint32_t /*index*/,
                const Affine& above) -> std::optional<Affine> {
              const Node& node = *child.node;
              if (node.summary().lights == 0 || node.is_singular()) {
                return std::nullopt;
              }
              if (const auto* light = node.leaf<Light>()) {
                const bool stays = !rules.turns_directional_lights &&
                                   std::holds_alternative<DirectionalLight>(*light);
                lights.push_back({stays ? *light : above * *light, &node});
              }
              return above * node.parent_from_local();
            });
  return lights;
}

Light light_at(const Camera& camera) {
  if (std::holds_alternative<Orthographic>(camera.lens)) {
    return DirectionalLight{camera.direction};
  }
  PointLight light;
  light.position = camera.center;
  return light;
}

}  // namespace

std::optional<PictureSize> size_from_camera(const SceneGraph& scene,
                                            const std::optional<std::string>& camera_path) {
  const Node* camera = chosen_camera(scene, camera_path).node;
  return camera != nullptr ? camera->leaf<Camera>()->size : std::nullopt;
}

Stage set_stage(const SceneGraph& scene, const std::optional<std::string>& camera_path,
                PictureSize size, const std::optional<Lookout>& lookout, bool is_lit_otherwise) {
  const Node& root = *scene.root;
  Stage stage;
  const PlacedNode camera = chosen_camera(scene, camera_path);
  stage.camera_node = camera.node;
  stage.camera = camera.node != nullptr ? camera.world_from_local * *camera.node->leaf<Camera>()
                                        : framing_camera(root, size);
  keep_height_of_view(stage.camera, size);
  if (lookout) {
    stage.camera = moved_to(*lookout, scene.settings, stage.camera);
  }

  assert(!(std::abs(dot(stage.camera.direction, stage.camera.up)) > 1e-6));
  const std::optional<Color> ambient = read_backgrounds(root, stage.sky);
  stage.ambient = ambient.value_or(Color{});
  const LightingRules& rules = scene.lighting;
  stage.lights = placed_lights(root, rules);
  if (root.summary().lights == 0 && !is_lit_otherwise) {
    if (scene.has_lost_its_lights || (rules.unlit == Unlit::Headlight && !ambient)) {
      stage.lights.push_back({light_at(stage.camera)});
    } else if (rules.unlit == Unlit::FullAmbient) {
      stage.ambient = grey(1);
    }
  }
  return stage;
}

}  // namespace nr
