#include "courses/diagnose/mistakes.h"

#include <fmt/format.h>

#include <algorithm>

#include "courses/diagnose/wrong_graphs.h"
#include "math/angle.h"

namespace nr {
namespace mistaken {
namespace {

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

/// How a normal leaves a shape's frame. Only the first is right.
enum class NormalRule {
  InverseTranspose,
  AsDirection,
  Transpose,  ///< This takes the transpose of each matrix, with no inverse.
};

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
      std::ranges::transform(tone, tone.begin(), function);
    }
  }};
}

Restage normals(NormalRule rule) {
  return {[=](View& view) { wrong_normals(view).rule = rule; }};
}

Reread edition(const Conventions& other) {
  return {[&other](Conventions& conventions) {
    Conventions changed = other;
    changed.steps_act_in_order = conventions.steps_act_in_order;
    changed.angles_in_radians = conventions.angles_in_radians;
    changed.turns_clockwise = conventions.turns_clockwise;
    conventions = std::move(changed);
  }};
}

/// Multiplies the width that a camera sees.
Restage camera_width(double factor) {
  return {[=](View& view) { widen(view.stage.camera, factor); }};
}

Restage camera_axes(CameraAxes axes) {
  return {[=](View& view) { view.rules.projection.axes = axes; }};
}

/// Uses `up` as written, and does not normalise its cross product with the direction.
void use_raw_camera_axes(View& view) {
  // Both axes take the length of the cross product, and `up` then gives it back.
  Camera& camera = view.stage.camera;
  const Vector written = camera.written_up.value_or(camera.up);
  const double right_length = length(cross(camera.direction, written));
  widen(camera, right_length);
  camera.written_up = written / right_length;
  view.rules.projection.axes = CameraAxes::UpAsWritten;
}

/// Says which side the camera's angle spans, in a picture that is not square.
enum class Spanned { LongerSide, ShorterSide, BothSides };

Restage angle_across(Spanned sides) {
  return {[=](View& view) {
    view.rules.projection.stretches = sides == Spanned::BothSides;
    if (sides == Spanned::ShorterSide) {
      const double ratio = width_over_height(view);
      widen(view.stage.camera, std::max(ratio, 1 / ratio));
    }
  }};
}

/// Makes the view as much higher than wide as the picture is wider than high.
Restage inverted_aspect(bool keeps_width) {
  return {[=](View& view) {
    const double ratio = width_over_height(view);
    view.rules.projection.stretches = true;
    widen(view.stage.camera, keeps_width ? 1 : 1 / ratio);
    heighten(view, ratio);
  }};
}

void reverse_directional_lights(View& view) {
  for (PlacedLight& placed : view.stage.lights) {
    if (auto* light = std::get_if<DirectionalLight>(&placed.light)) {
      light->direction = -light->direction;
    }
  }
}

/// N.L is max(N.L, 0) - max(-N.L, 0). The second is the diffuse light that a reversed L gives.
void light_from_behind(View& view) {
  reverse_light_vectors(view);
  view.rules.highlight = Highlight::None;
  view.options.shading.shadows = false;
  for (PlacedLight& placed : view.stage.lights) {
    if (auto* light = std::get_if<PointLight>(&placed.light); light != nullptr && light->beam) {
      light->beam->direction = -light->beam->direction;  // So that it still covers the same cone.
    }
  }
}

/// Glass then casts a whole shadow, and loses the light that it traps.
void use_course_glass(View& view) {
  view.rules.tracks_media = false;
  view.rules.trapped_light_reflects = false;
  view.options.shading.bounces = std::min(view.options.shading.bounces, kUsualBounces);
}

Restage shadows(bool are_cast) {
  return {[=](View& view) { view.options.shading.shadows = are_cast; }};
}

Restage highlight(Highlight model, bool on_far_side) {
  return {[=](View& view) {
    view.rules.highlight = model;
    view.rules.highlights_far_side = on_far_side;
  }};
}

void reverse_columns(Canvas& canvas) {
  for (auto row = canvas.tones.begin(); row != canvas.tones.end(); row += canvas.width) {
    std::reverse(row, row + canvas.width);
  }
}

void reverse_rows(Canvas& canvas) {
  std::ranges::reverse(canvas.tones);
  reverse_columns(canvas);
}

void swap_red_and_blue(Canvas& canvas) {
  for (Tone& tone : canvas.tones) {
    std::swap(tone[0], tone[2]);
  }
}

/// `curve` must take 0 to 0, and 1 to 1.
Retouch transfer(double (*curve)(double)) {
  return each_level(
      [=](float level) { return kWhiteLevel * static_cast<float>(curve(level / kWhiteLevel)); });
}

std::vector<Way> ways_of_editions() {
  std::vector<Way> ways;
  for (const Conventions& other : editions()) {
    const std::string symptom = fmt::format("The picture follows the edition {}", other.name);
    ways.push_back({symptom + ".", {edition(other)}});
    if (other.defaults.shadows) {
      ways.push_back(
          {symptom + ", which casts shadows unless told not to.", {edition(other), shadows(true)}});
    }
  }
  return ways;
}

std::vector<Mistake> table_of_mistakes() {
  const Restage unscaled_normals{[](View& view) { wrong_normals(view).keeps_length = true; }};
  const Reread steps_in_order{[](Conventions& rules) { rules.steps_act_in_order = true; }};
  const Reread rotations_in_radians{[](Conventions& rules) { rules.angles_in_radians = true; }};
  const Reangle camera_in_radians{degrees(1)};
  const Regraph inverses{with_inverse_matrices};
  const Retouch wrapped_bytes =
      each_level([](float level) { return level < 256 ? level : std::fmod(level, 256.0F); });
  return {
      {"normal-as-direction",
       "Multiply a normal by the transpose of the inverse matrix, and then normalise it.",
       {{"Normals are transformed by the matrix itself, as directions are.",
         {normals(NormalRule::AsDirection)}}}},
      {"normal-not-normalised",
       "Normalise a normal after transforming it, since a scale changes its length.",
       {{"Normals are not of unit length when they are shaded.", {unscaled_normals}}}},
      {"transform-order",
       "Multiply each new step on the right, M = M * step, so that the last one acts first.",
       {{"The steps of a Transform act in the wrong order.", {steps_in_order}}}},
      {"nested-order-reversed",
       "A node's matrix in the world is its parent's times its own, so the innermost acts first.",
       {{"Transforms inside one another act in the wrong order.", {Regraph{with_nesting_reversed}}},
        {"Transforms inside one another act in the wrong order, and so do the steps of each.",
         {steps_in_order, Regraph{with_nesting_reversed}}}}},
      {"rotation-sign",
       "A positive angle turns anticlockwise, seen from the axis's tip; check where the -sin "
       "stands.",
       {{"Rotations turn the wrong way.",
         {Reread{[](Conventions& rules) { rules.turns_clockwise = true; }}}}}},
      {"radians",
       "The file's angles are degrees: multiply them by pi / 180 before sin, cos or tan.",
       {{"The angles of rotations are taken as radians.", {rotations_in_radians}},
        {"The camera's angle is taken as radians.", {camera_in_radians}},
        {"The angles of rotations and of the camera are taken as radians.",
         {rotations_in_radians, camera_in_radians}}}},
      {"matrix-not-inverted",
       "Take the ray into the object's frame by the inverse of the matrix.",
       {{"Rays are transformed by the matrix itself.", {inverses}},
        {"Rays are transformed by the matrix itself, though normals are right.",
         {inverses, normals(NormalRule::Transpose)}},
        {"Rays are transformed by the matrix itself, and normals by its inverse.",
         {inverses, normals(NormalRule::AsDirection)}}}},
      {"up-not-orthogonal",
       "Use right = normalise(direction x up), and then up = right x direction.",
       {{"The camera's up is used as written.", {camera_axes(CameraAxes::UpAsWritten)}},
        {"The camera's up is normalised, but not at right angles to its direction.",
         {camera_axes(CameraAxes::UpMadeUnit)}},
        {"The camera's right, direction x up, is not normalised.",
         {camera_axes(CameraAxes::Unnormalised)}},
        {"The camera's up is used as written, and direction x up is not normalised.",
         {Restage{use_raw_camera_axes}}}}},
      {"half-angle",
       "From the picture's middle to its edge is tan(angle / 2), or size / 2.",
       {{"The camera's angle is not halved.", {Reangle{2}}},
        {"The camera's angle is halved twice.", {Reangle{0.5}}},
        {"The view is twice as wide as it should be.", {camera_width(2)}},
        {"The view is half as wide as it should be.", {camera_width(0.5)}}}},
      {"aspect-ratio",
       "Step as far for a pixel across as for one up, unless your course stretches the picture.",
       {{"The camera's angle spans both sides, so the picture is stretched.",
         {angle_across(Spanned::BothSides)}},
        {"The camera's angle spans the shorter side only.", {angle_across(Spanned::ShorterSide)}},
        {"The camera's angle spans the longer side only.", {angle_across(Spanned::LongerSide)}},
        {"The view's height is multiplied by width / height.", {inverted_aspect(true)}},
        {"The view's width is multiplied by height / width.", {inverted_aspect(false)}}}},
      {"flipped-vertically",
       "Check whether row 0 is the top or the bottom, both in the camera and in the file.",
       {{"The picture is upside down.", {Retouch{reverse_rows}}}}},
      {"flipped-horizontally",
       "The camera's right is direction x up, and not up x direction.",
       {{"Left and right are exchanged.", {Retouch{reverse_columns}}}}},
      {"red-blue-swapped",
       "TGA and BMP files store blue first; PNG and PPM files store red first.",
       {{"Red and blue are exchanged.", {Retouch{swap_red_and_blue}}}}},
      {"light-reversed",
       "L points from the surface to the light: it is -direction, or position - point.",
       {{"Directional lights shine the wrong way.", {Restage{reverse_directional_lights}}},
        {"L points away from every light.", {Restage{reverse_light_vectors}}}}},
      {"no-ambient",
       "Add ambientLight * diffuseColor once at each hit, in shadow too.",
       {{"Ambient light is missing.", {Restage{[](View& view) { view.stage.ambient = {}; }}}}}},
      {"no-shadows",
       "Send a ray from each hit to each light, and skip the light if anything is in between.",
       {{"Nothing casts a shadow.", {shadows(false)}}}},
      {"no-bounces",
       "Trace the mirror and glass rays; if the picture is meant to have none, say --bounces 0.",
       {{"Nothing is reflected or refracted.",
         {Restage{[](View& view) { view.options.shading.bounces = 0; }}}}}},
      {"ior-inverted",
       "In Snell's law the ratio is the index that the ray leaves over the index that it enters.",
       {{"The ratio of the indices of refraction is upside down.", {Regraph{with_inverse_indices}}},
        {"The ratio of the indices of refraction is upside down, and glass follows the courses' "
         "rules.",
         {Regraph{with_inverse_indices}, Restage{use_course_glass}}}}},
      {"wrong-highlight-model",
       "Check which your course asks for: Phong's R.V, or Blinn's N.H with H = normalise(L + V).",
       {{"The highlights are Phong's, and only where N.L > 0.",
         {highlight(Highlight::Phong, false)}},
        {"The highlights are Blinn's, and only where N.L > 0.",
         {highlight(Highlight::Blinn, false)}},
        {"The highlights are Phong's, even where N.L < 0.", {highlight(Highlight::Phong, true)}},
        {"The highlights are Blinn's, even where N.L < 0.", {highlight(Highlight::Blinn, true)}},
        {"The highlights are Blinn's, multiplied by N.L.",
         {highlight(Highlight::BlinnTimesCosine, false)}}}},
      {"gamma",
       "Write 255 times the colour with no curve, unless the scene asks for 'encoding srgb'.",
       {{"The colours are raised to the power 1 / 2.2.",
         {transfer([](double value) { return std::pow(value, 1 / 2.2); })}},
        {"The colours are encoded as sRGB.", {transfer(srgb_from_linear)}},
        {"The colours are replaced by their square roots.",
         {transfer([](double value) { return std::sqrt(value); })}},
        {"The colours are raised to the power 2.2.",
         {transfer([](double value) { return std::pow(value, 2.2); })}},
        {"The colours are one sRGB curve too dark.", {transfer(linear_from_srgb)}}}},
      {"not-clamped",
       "Use max(N.L, 0) for each light, and clamp each channel to 0..1 before it becomes a byte.",
       {{"Colours brighter than white wrap around to dark.", {wrapped_bytes}},
        {"A light behind a surface darkens it.", {Darken{light_from_behind}}}}},
      {"shadow-acne",
       "Start each shadow ray a little off the surface, or ignore its hits nearer than an epsilon.",
       {{"Surfaces shadow themselves in speckles.", {Acne{}}}}},
      {"wrong-edition",
       "If that is your course, name it with --edition; if not, follow your own course's handout.",
       ways_of_editions(), true},
  };
}

}  // namespace
}  // namespace mistaken

std::span<const Mistake> mistakes() {
  static const std::vector<Mistake> kMistakes = mistaken::table_of_mistakes();
  return kMistakes;
}

}  // namespace nr
