#include "courses/diagnose/mistakes.h"

#include <fmt/format.h>

#include "courses/diagnose/mistaken.h"

namespace nr {
namespace {

std::vector<Way> ways_of_editions() {
  std::vector<Way> ways;
  for (const Conventions& edition : editions()) {
    const std::string symptom = fmt::format("The picture follows the edition {}", edition.name);
    ways.push_back({symptom + ".", {mistaken::edition(edition)}});
    if (edition.defaults.shadows) {
      ways.push_back({symptom + ", which casts shadows unless told not to.",
                      {mistaken::edition(edition), mistaken::shadows(true)}});
    }
  }
  return ways;
}

std::vector<Mistake> table_of_mistakes() {
  using namespace mistaken;
  return {
      {"normal-as-direction",
       "Multiply a normal by the transpose of the inverse matrix, and then normalise it.",
       {{"Normals are transformed by the matrix itself, as directions are.",
         {normals(NormalRule::AsDirection)}}}},
      {"normal-not-normalised",
       "Normalise a normal after transforming it, since a scale changes its length.",
       {{"Normals are not of unit length when they are shaded.", {normal_lengths()}}}},
      {"transform-order",
       "Multiply each new step on the right, M = M * step, so that the last one acts first.",
       {{"The steps of a Transform act in the wrong order.", {step_order()}}}},
      {"radians",
       "The file's angles are degrees: multiply them by pi / 180 before sin, cos or tan.",
       {{"The angles of rotations are taken as radians.", {rotation_unit()}},
        {"The camera's angle is taken as radians.", {camera_angle_unit()}},
        {"The angles of rotations and of the camera are taken as radians.",
         {rotation_unit(), camera_angle_unit()}}}},
      {"matrix-not-inverted",
       "Take the ray into the object's frame by the inverse of the matrix.",
       {{"Rays are transformed by the matrix itself.", {inverses()}},
        {"Rays are transformed by the matrix itself, though normals are right.",
         {inverses(), normals(NormalRule::Transpose)}},
        {"Rays are transformed by the matrix itself, and normals by its inverse.",
         {inverses(), normals(NormalRule::AsDirection)}}}},
      {"up-not-orthogonal",
       "Use right = normalise(direction x up), and then up = right x direction.",
       {{"The camera's up is used as written.", {camera_axes(CameraAxes::UpAsWritten)}},
        {"The camera's up is normalised, but not at right angles to its direction.",
         {camera_axes(CameraAxes::UpMadeUnit)}},
        {"The camera's right, direction x up, is not normalised.",
         {camera_axes(CameraAxes::Unnormalised)}},
        {"The camera's up is used as written, and direction x up is not normalised.",
         {raw_camera_axes()}}}},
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
       {{"The picture is upside down.", {row_order()}}}},
      {"flipped-horizontally",
       "The camera's right is direction x up, and not up x direction.",
       {{"Left and right are exchanged.", {column_order()}}}},
      {"red-blue-swapped",
       "TGA and BMP files store blue first; PNG and PPM files store red first.",
       {{"Red and blue are exchanged.", {channel_order()}}}},
      {"light-reversed",
       "L points from the surface to the light: it is -direction, or position - point.",
       {{"Directional lights shine the wrong way.", {light_directions()}},
        {"L points away from every light.", {light_vectors()}}}},
      {"no-ambient",
       "Add ambientLight * diffuseColor once at each hit, in shadow too.",
       {{"Ambient light is missing.", {ambient()}}}},
      {"no-shadows",
       "Send a ray from each hit to each light, and skip the light if anything is in between.",
       {{"Nothing casts a shadow.", {shadows(false)}}}},
      {"no-bounces",
       "Trace the mirror and glass rays; if the picture is meant to have none, say --bounces 0.",
       {{"Nothing is reflected or refracted.", {bounces()}}}},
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
       {{"Colours brighter than white wrap around to dark.", {wrapped_bytes()}},
        {"A light behind a surface darkens it.", {negative_cosines()}}}},
      {"shadow-acne",
       "Start each shadow ray a little off the surface, or ignore its hits nearer than an epsilon.",
       {{"Surfaces shadow themselves in speckles.", {Acne{}}}}},
      {"wrong-edition",
       "If that is your course, name it with --edition; if not, follow your own course's handout.",
       ways_of_editions(), true},
  };
}

}  // namespace

std::span<const Mistake> mistakes() {
  static const std::vector<Mistake> kMistakes = table_of_mistakes();
  return kMistakes;
}

}  // namespace nr
