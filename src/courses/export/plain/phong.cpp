#include "courses/export/plain/phong.h"

#include "courses/export/plain/pictures.h"
#include "courses/export/text/numbers.h"

namespace nr {
namespace {

Color at_most_white(Color color) {
  return {std::min(color.r, 1.0), std::min(color.g, 1.0), std::min(color.b, 1.0)};
}

void note_missing_fields(const Phong& phong, const Span& at, Losses& losses) {
  if (!is_black(phong.emissive) && !phong.is_area_light) {
    losses.note(at, "has no emissiveColor, so this shape does not glow");
  }
  if (!phong.casts_shadows) {
    losses.note(at,
                "has no castShadows, so this shape casts a shadow, and hides any light inside it");
  }
  if (phong.uses_vertex_colors) {
    losses.note(at, "has no colours at vertices, so this mesh loses them");
  }
  if (has_alpha(phong)) {
    losses.note(at, "has no alpha, so this shape is opaque, and loses its holes");
  }
  if (phong.is_unlit) {
    losses.note(at, "has no unlit materials, so this shape is shaded");
  }
  if (!is_black(phong.absorption) || phong.transmission) {
    losses.note(at, "tints all of a glass alike, so this glass differs");
  }
}

/// Returns the fields for a course with a colour each for highlights, mirrors and glass.
std::string separate_optics(Phong phong, const Span& at, Losses& losses) {
  if (phong.is_fresnel) {
    constexpr double kMeanReflectance = 0.1;
    losses.note(at, "has no Fresnel term, so this glass reflects a tenth at every angle");
    phong.reflective = kMeanReflectance * phong.reflective;
    phong.transparent = (1 - kMeanReflectance) * phong.transparent;
  }
  std::string text;
  if (!is_black(phong.reflective)) {
    text += "  reflectiveColor " + plain_text(phong.reflective);
  }
  if (!is_black(phong.transparent)) {
    text += fmt::format("  transparentColor {}  indexOfRefraction {}",
                        plain_text(phong.transparent), plain_text(phong.refraction_index));
  }
  return text;
}

/// For a course in which the specular colour is the mirror's too. The mirror wins.
void share_specular(Phong& phong, const Span& at, const Translation& translation) {
  constexpr double kPinpoint = 1000;
  if (translation.target.conventions->highlight == Highlight::None) {
    if (!is_black(phong.specular)) {
      translation.losses.note(at, "draws no highlights, so this shape loses its own");
    }
    phong.specular = phong.reflective;
  } else if (phong.specular != phong.reflective) {
    translation.losses.note(at,
                            "has one colour for highlights and mirrors, so with -bounces every "
                            "shiny shape is a mirror, and every mirror is shiny");
    phong.exponent = is_black(phong.specular) ? kPinpoint : phong.exponent;
    phong.specular = is_black(phong.reflective) ? phong.specular : phong.reflective;
  }
}

/// Returns the fields that follow the exponent, for a course with one specular colour.
std::string shared_optics(Phong& phong, const Span& at, const Translation& translation) {
  const Conventions& target = *translation.target.conventions;
  if (target.specular_reflects) {
    share_specular(phong, at, translation);
  } else if (!is_black(phong.reflective)) {
    translation.losses.note(at, "has no mirrors, so this shape reflects nothing");
  }
  if (is_black(phong.transparent)) {
    return "";
  }
  if (!target.has_fresnel_glass) {
    translation.losses.note(at, "has no glass, so this shape is opaque");
    return "";
  }
  if (!phong.is_fresnel) {
    translation.losses.note(at, "lets the angle decide what glass reflects, so this glass differs");
    phong.specular = at_most_white(phong.reflective + phong.transparent);
  }
  return "  refractionIndex " + plain_text(phong.refraction_index);
}

}  // namespace

std::string phong_line(Phong phong, const std::string& more, const Span& used_at,
                       const Translation& translation) {
  const Dialect& dialect = translation.target;
  note_missing_fields(phong, used_at, translation.losses);
  if (phong.is_area_light) {
    phong.diffuse = at_most_white(phong.emissive);  // The light that stands in for it lights it.
  }
  if (translation.source.highlight == Highlight::None) {
    phong.specular = {};
  }
  if (dialect.conventions->has_plain_ambient && !more.empty()) {
    // Under a texture or a Noise, only ambient light sees this colour.
    phong.diffuse = phong.ambient.value_or(phong.diffuse);
  }
  const std::string optics = dialect.has("reflectiveColor")
                                 ? separate_optics(phong, used_at, translation.losses)
                                 : shared_optics(phong, used_at, translation);
  std::string text =
      fmt::format("{} {{ {} {}", dialect.either("PhongMaterial", "Material"),
                  dialect.either("diffuseColor", "diffuse"), plain_text(phong.diffuse));
  if (!is_black(phong.specular)) {
    text += fmt::format("  {} {}  {} {}", dialect.either("specularColor", "specular"),
                        plain_text(phong.specular), dialect.either("exponent", "shininess"),
                        plain_text(phong.exponent));
  }
  return text + optics + more + " }";
}

}  // namespace nr
