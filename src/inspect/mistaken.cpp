#include "inspect/mistaken.h"

#include <algorithm>
#include <unordered_map>

#include "math/angle.h"
#include "scene/walk.h"

namespace nr::mistaken {
namespace {

using Replacements = std::unordered_map<const Node*, NodePtr>;

NodePtr inverted(const Node& node, const Replacements& below) {
  Group group = *node.group();
  group.parent_from_local = inverse(group.parent_from_local).value_or(group.parent_from_local);
  for (Child& child : group.children) {
    if (const auto found = below.find(child.node.get()); found != below.end()) {
      child.node = found->second;
    }
  }
  return make_node(std::move(group), node.name(), node.span(), node.summary().reads);
}

/// Gives a perspective camera the tangent that `half_angle` makes, in radians, of its own angle.
Restage with_half_angle(const std::function<double(double)>& half_angle) {
  return {[=](View& view) {
    Camera& camera = view.stage.camera;
    auto* perspective = std::get_if<Perspective>(&camera.lens);
    if (perspective == nullptr) {
      return;
    }
    const double tangent = std::tan(half_angle(perspective->angle));
    // A lens cannot be quite closed, or quite flat.
    perspective->angle = 2 * degrees(std::atan(std::clamp(std::abs(tangent), 1e-6, 1e6)));
    if (tangent < 0) {  // Both of the picture's axes turn around.
      camera.written_up = -camera.written_up.value_or(camera.up);
      camera.up = -camera.up;
    }
  }};
}

void widen(Camera& camera, double factor) {
  if (auto* perspective = std::get_if<Perspective>(&camera.lens)) {
    perspective->angle = 2 * degrees(std::atan(factor * std::tan(radians(perspective->angle / 2))));
  } else {
    std::get<Orthographic>(camera.lens).size *= factor;
  }
}

template <class Function>
Retouch each_level(Function function) {
  return {[=](Canvas& canvas) {
    for (Tone& tone : canvas.tones) {
      std::transform(tone.begin(), tone.end(), tone.begin(), function);
    }
  }};
}

}  // namespace

Restage normals(NormalRule rule) {
  return {[=](View& view) { view.conventions.slips.normals = rule; }};
}

Reread step_order() {
  return {[](Conventions& conventions) { conventions.slips.steps_reversed = true; }};
}

Reread rotation_unit() {
  return {[](Conventions& conventions) { conventions.slips.angles_as_radians = true; }};
}

Regraph inverses() {
  return {[](const NodePtr& root) {
    const auto is_group = [](const Node& node) { return node.group() != nullptr; };
    Replacements replacements;
    for (const Node* node : parts_bottom_up(*root, is_group)) {
      replacements[node] = inverted(*node, replacements);
    }
    return replacements.at(root.get());
  }};
}

Reread edition(const Conventions& other) {
  return {[&other](Conventions& conventions) {
    const Slips slips = conventions.slips;
    conventions = other;
    conventions.slips = slips;
  }};
}

Restage camera_angle_unit() {
  return with_half_angle([](double angle) { return angle / 2; });
}

Restage camera_angle(double factor) {
  return with_half_angle([=](double angle) { return radians(factor * angle / 2); });
}

Restage camera_width(double factor) {
  return {[=](View& view) { widen(view.stage.camera, factor); }};
}

Restage camera_axes(CameraAxes axes) {
  return {[=](View& view) { view.conventions.projection.axes = axes; }};
}

Restage raw_camera_axes() {
  return {[](View& view) {
    // Both axes take the length of the cross product, and `up` then gives it back.
    Camera& camera = view.stage.camera;
    const Vector written = camera.written_up.value_or(camera.up);
    const double right_length = length(cross(camera.direction, written));
    widen(camera, right_length);
    camera.written_up = written / right_length;
    view.conventions.projection.axes = CameraAxes::UpAsWritten;
  }};
}

Restage light_directions() {
  return {[](View& view) {
    for (PlacedLight& placed : view.stage.lights) {
      if (auto* light = std::get_if<DirectionalLight>(&placed.light)) {
        light->direction = -light->direction;
      }
    }
  }};
}

Restage light_vectors() {
  return {[](View& view) { view.conventions.slips.lights_reversed = true; }};
}

Restage negative_cosines() {
  // N.L is max(N.L, 0) - max(-N.L, 0): the light, and a negative one that faces it.
  return {[](View& view) {
    for (const PlacedLight& placed : std::vector(view.stage.lights)) {
      if (const auto* light = std::get_if<DirectionalLight>(&placed.light)) {
        view.stage.lights.push_back(
            {DirectionalLight{-light->direction, -1 * light->color}, placed.node});
      }
    }
  }};
}

Restage ambient() {
  return {[](View& view) { view.stage.ambient = {}; }};
}

Restage shadows(bool are_cast) {
  return {[=](View& view) { view.options.shading.shadows = are_cast; }};
}

Restage bounces() {
  return {[](View& view) { view.options.shading.bounces = 0; }};
}

Restage highlight(Highlight model, bool on_far_side) {
  return {[=](View& view) {
    view.conventions.highlight = model;
    view.conventions.highlights_far_side = on_far_side;
  }};
}

Retouch column_order() {
  return {[](Canvas& canvas) {
    for (auto row = canvas.tones.begin(); row != canvas.tones.end(); row += canvas.width) {
      std::reverse(row, row + canvas.width);
    }
  }};
}

Retouch row_order() {
  return {[](Canvas& canvas) {
    std::reverse(canvas.tones.begin(), canvas.tones.end());
    column_order().apply(canvas);
  }};
}

Retouch channel_order() {
  return {[](Canvas& canvas) {
    for (Tone& tone : canvas.tones) {
      std::swap(tone[0], tone[2]);
    }
  }};
}

Retouch wrapped_bytes() {
  return each_level([](float level) { return level < 256 ? level : std::fmod(level, 256.0F); });
}

Retouch transfer(double (*curve)(double)) {
  return each_level(
      [=](float level) { return kWhiteLevel * static_cast<float>(curve(level / kWhiteLevel)); });
}

}  // namespace nr::mistaken
