#include "courses/diagnose/mistaken.h"

#include <algorithm>
#include <unordered_map>

#include "math/angle.h"
#include "scene/graph/walk.h"

namespace nr::mistaken {
namespace {

using Replacements = std::unordered_map<const Node*, NodePtr>;

NodePtr inverted(const Node& node, const Replacements& below) {
  Group group = std::get<Group>(node.content());
  group.parent_from_local = inverse(group.parent_from_local).value_or(group.parent_from_local);
  for (Child& child : group.children) {
    if (const auto found = below.find(child.node.get()); found != below.end()) {
      child.node = found->second;
    }
  }
  return make_node(std::move(group), node.name(), node.span(), node.summary().dependencies);
}

void widen(Camera& camera, double factor) {
  if (auto* perspective = std::get_if<Perspective>(&camera.lens)) {
    perspective->angle = 2 * degrees(std::atan(factor * std::tan(radians(perspective->angle / 2))));
  } else {
    std::get<Orthographic>(camera.lens).size *= factor;
  }
}

/// Multiplies the height that the camera sees, whichever axes an earlier mistake gave it.
void heighten(View& view, double factor) {
  Camera& camera = view.stage.camera;
  CameraAxes& axes = view.rules.projection.axes;
  Vector upward = camera.written_up.value_or(camera.up);
  if (axes == CameraAxes::Unnormalised) {
    widen(camera, dot(upward, camera.up));
  }
  if (axes != CameraAxes::UpAsWritten) {
    upward = axes == CameraAxes::UpMadeUnit ? unit(upward) : camera.up;
  }
  camera.written_up = factor * upward;
  axes = CameraAxes::UpAsWritten;
}

double width_over_height(const View& view) {
  return static_cast<double>(view.options.size.width) / view.options.size.height;
}

/// Carries normals out of their shapes' frames as a student's program might.
struct WrongNormals {
  const Node* root;
  NormalRule rule = NormalRule::InverseTranspose;
  bool keeps_length = false;

  void operator()(Tracer& tracer, LaneMask hit, InteractionLanes& surfaces) const {
    for (const std::size_t lane : SetBits(hit)) {
      const Node* node = root;
      Affine world_from_local;
      Affine backward;  // Its transpose is the product of the transposes.
      for (const std::uint32_t index : tracer.route(lane)) {
        node = node->children()[index].node.get();
        world_from_local = world_from_local * node->parent_from_local();
        backward = node->parent_from_local() * backward;
      }
      const Vector right = as_vector(surfaces.shading[lane]);
      const Vector local = transposed_times(world_from_local, right);
      Vector carried = right / length(local);
      if (rule == NormalRule::Transpose) {
        carried = transposed_times(backward, unit(local));
      } else if (rule == NormalRule::AsDirection) {
        carried = world_from_local * unit(local);
      }
      surfaces.shading.set(lane, as_normal(keeps_length ? carried : unit(carried)));
    }
  }
};

WrongNormals& wrong_normals(View& view) {
  if (!view.adjust_hits) {
    view.adjust_hits = WrongNormals{view.world->top().node.get()};
  }
  return *view.adjust_hits.target<WrongNormals>();
}

void reverse_light_vectors(View& view) {
  view.adjust_toward_light =
      view.adjust_toward_light ? std::function<Vector(Vector)>() : std::negate();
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
  return {[=](View& view) { wrong_normals(view).rule = rule; }};
}

Restage normal_lengths() {
  return {[](View& view) { wrong_normals(view).keeps_length = true; }};
}

Reread step_order() {
  return {[](Conventions& conventions) { conventions.steps_act_in_order = true; }};
}

Reread rotation_unit() {
  return {[](Conventions& conventions) { conventions.angles_in_radians = true; }};
}

Regraph inverses() {
  return {[](const NodePtr& root) {
    const auto is_group = [](const Node& node) { return node.is_group(); };
    Replacements replacements;
    for (const Node* node : parts_bottom_up(*root, is_group)) {
      replacements[node] = inverted(*node, replacements);
    }
    return replacements.at(root.get());
  }};
}

Reread edition(const Conventions& other) {
  return {[&other](Conventions& conventions) {
    Conventions changed = other;
    changed.steps_act_in_order = conventions.steps_act_in_order;
    changed.angles_in_radians = conventions.angles_in_radians;
    conventions = std::move(changed);
  }};
}

void multiply_angle(Camera& camera, double factor) {
  auto* perspective = std::get_if<Perspective>(&camera.lens);
  if (perspective == nullptr || factor == 1) {
    return;
  }
  const double tangent = std::tan(radians(factor * perspective->angle / 2));
  // A lens cannot be quite closed, or quite flat.
  perspective->angle = 2 * degrees(std::atan(std::clamp(std::abs(tangent), 1e-6, 1e6)));
  if (tangent < 0) {  // Both of the picture's axes turn around.
    camera.written_up = -camera.written_up.value_or(camera.up);
    camera.up = -camera.up;
  }
}

Reangle camera_angle_unit() {
  return {degrees(1)};
}

Restage camera_width(double factor) {
  return {[=](View& view) { widen(view.stage.camera, factor); }};
}

Restage camera_axes(CameraAxes axes) {
  return {[=](View& view) { view.rules.projection.axes = axes; }};
}

Restage raw_camera_axes() {
  return {[](View& view) {
    // Both axes take the length of the cross product, and `up` then gives it back.
    Camera& camera = view.stage.camera;
    const Vector written = camera.written_up.value_or(camera.up);
    const double right_length = length(cross(camera.direction, written));
    widen(camera, right_length);
    camera.written_up = written / right_length;
    view.rules.projection.axes = CameraAxes::UpAsWritten;
  }};
}

Restage angle_across(Spanned sides) {
  return {[=](View& view) {
    view.rules.projection.stretches = sides == Spanned::BothSides;
    if (sides == Spanned::ShorterSide) {
      const double ratio = width_over_height(view);
      widen(view.stage.camera, std::max(ratio, 1 / ratio));
    }
  }};
}

Restage inverted_aspect(bool keeps_width) {
  return {[=](View& view) {
    const double ratio = width_over_height(view);
    view.rules.projection.stretches = true;
    widen(view.stage.camera, keeps_width ? 1 : 1 / ratio);
    heighten(view, ratio);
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
  return {reverse_light_vectors};
}

Darken negative_cosines() {
  // N.L is max(N.L, 0) - max(-N.L, 0). The second is the diffuse light that a reversed L gives.
  return {[](View& view) {
    reverse_light_vectors(view);
    view.rules.highlight = Highlight::None;
    view.options.shading.shadows = false;
    for (PlacedLight& placed : view.stage.lights) {
      if (auto* light = std::get_if<PointLight>(&placed.light); light != nullptr && light->beam) {
        light->beam->direction = -light->beam->direction;  // So that it still covers the same cone.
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
    view.rules.highlight = model;
    view.rules.highlights_far_side = on_far_side;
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
