#include "regression/weak_references.h"

#include "base/text.h"
#include "courses/diagnose/fit.h"

namespace nr {
namespace {

/// A ray inside glass meets its surface from behind, which some courses draw black.
bool has_blackened_glass(const Picture& picture, const Output& output, const Shot& shot) {
  if (output.kind != OutputKind::Colors || shot.view.rules.back_faces != BackFaces::Black ||
      shot.view.options.shading.bounces == 0 || !shot.scene.root->summary().see_through.transmits) {
    return false;
  }
  View lit = shot.view;
  lit.rules.back_faces = BackFaces::Lit;
  Diagnostics unheard;
  return !compare(picture, draw_output(output, {shot.job, shot.scene, lit}, unheard).picture,
                  {2, 0.1})
              .is_same;
}

}  // namespace

void warn_of_weak_reference(const Picture& picture, const Output& output, const Shot& shot,
                            Diagnostics& diagnostics) {
  const auto warn = [&](const std::string& text) {
    diagnostics.add({Severity::Warning,
                     {std::nullopt, "the picture of " + quote(shot.job.scene.string()) + text},
                     {}});
  };
  Canvas canvas;
  append_rows(picture, {}, canvas);
  if (is_one_color(canvas) && !picture.format().has_alpha) {
    warn(" is all one colour, so as a reference it can test little");
  } else if (has_blackened_glass(picture, output, shot)) {
    warn(
        " has glass that is black inside, so it cannot test refraction; add -shade_back to the "
        "case's options");
  }
}

}  // namespace nr
