#include "scene/materials/material.h"

#include <algorithm>
#include <utility>

#include "math/noise.h"

namespace nr {
namespace {

double checkerboard(Point q, double error) {
  // A surface that lies on a wall between cells must not speckle from rounding.
  const double nudge = error + 0x1p-36 * (1 + magnitude(q));
  const double cells = std::floor(q.x + nudge) + std::floor(q.y + nudge) + std::floor(q.z + nudge);
  return std::fmod(cells, 2) == 0 ? 1 : 0;
}

double wood(const Pattern& pattern, Point q) {
  const double ring = std::sqrt(q.x * q.x + q.z * q.z) + 0.05 * q.y;
  const double grain = fractal_noise({q.x, 0.2 * q.y, q.z}, pattern.octaves);
  const double wave = std::sin(pattern.frequency * ring + pattern.amplitude * grain);
  const double share = std::clamp(0.5 + wave, 0.0, 1.0);
  return share * share;
}

}  // namespace

MaterialPtr make_material(std::variant<Phong, Pattern> look, std::string name) {
  Material material{std::move(name), std::move(look)};
  if (const auto* phong = std::get_if<Phong>(&material.look)) {
    material.has_texture = phong->texture || phong->glow || phong->opacity || phong->transmission ||
                           phong->uses_vertex_colors ||
                           (phong->physical && phong->physical->has_texture());
    material.see_through = {
        !is_black(phong->transparent) || (has_alpha(*phong) && !phong->alpha_cutoff),
        has_alpha(*phong), phong->is_one_sided, !phong->casts_shadows};
  } else {
    const Material& first = *std::get<Pattern>(material.look).first;
    const Material& second = *std::get<Pattern>(material.look).second;
    material.parts = first.parts + second.parts;
    material.has_texture = first.has_texture || second.has_texture;
    material.see_through = first.see_through;
    material.see_through.include(second.see_through);
    material.see_through.has_holes = material.see_through.is_one_sided = false;
  }
  return std::make_shared<const Material>(std::move(material));
}

bool is_hole(const Material& material, const TexturePlace& place) {
  return material.see_through.has_holes && alpha_at(std::get<Phong>(material.look), place) == 0;
}

bool is_opaque_cut_out(const Material& material, const TexturePlace& place) {
  const auto* phong = std::get_if<Phong>(&material.look);
  return material.see_through.has_holes && is_black(phong->transparent) &&
         alpha_at(*phong, place) == 1;
}

double first_share(const Pattern& pattern, Point point, double error) {
  const Point q = pattern.pattern_from_frame * point;
  switch (pattern.kind) {
    case PatternKind::Checkerboard:
      return checkerboard(q, error * magnitude(pattern.pattern_from_frame));
    case PatternKind::Noise:
      return std::clamp(fractal_noise(q, pattern.octaves) + 0.5, 0.0, 1.0);
    case PatternKind::Marble:
      return 0.5 + 0.5 * std::sin(pattern.frequency * q.x +
                                  pattern.amplitude * fractal_noise(q, pattern.octaves));
    case PatternKind::Wood:
      return wood(pattern, q);
  }
  return 1;
}

}  // namespace nr
