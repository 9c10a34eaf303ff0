#include "courses/export/plain/material_list.h"

#include "courses/export/plain/phong.h"
#include "courses/export/plain/pictures.h"
#include "courses/export/text/numbers.h"
#include "courses/export/text/steps.h"

namespace nr {
namespace {

std::string_view word_for(PatternKind kind) {
  constexpr std::array<std::string_view, 4> kWords{"Checkerboard", "Noise", "Marble", "Wood"};
  return kWords[static_cast<std::size_t>(kind)];
}

/// One course's `Noise` is a field of a material, and blends no materials.
bool has_pattern(const Dialect& dialect, PatternKind kind) {
  return dialect.has("materialIndex") && dialect.has(word_for(kind));
}

bool fits_noise_field(const Material& material, const Dialect& dialect) {
  const auto& pattern = std::get<Pattern>(material.look);
  return dialect.has("Noise") && pattern.kind == PatternKind::Marble && material.parts == 2 &&
         !material.has_texture;
}

std::string wave_fields(const Pattern& pattern, double frequency) {
  return fmt::format("  frequency {}  amplitude {}", plain_text(frequency),
                     plain_text(pattern.amplitude));
}

/// The side of the cube that has a cell's volume, leaving out any axis that the cell is endless on.
double cell_side(const Affine& pattern_from_world) {
  double product = 1;
  int count = 0;
  for (const Vector row : pattern_from_world.rows) {
    product *= length(row) > 0 ? length(row) : 1;
    count += length(row) > 0 ? 1 : 0;
  }
  return std::pow(product, -1.0 / std::max(count, 1));
}

bool is_only_resized(const Affine& matrix) {
  const double factor = matrix.rows[0].x;
  return factor > 0 && matrix == scaling({factor, factor, factor});
}

}  // namespace

bool MaterialList::keeps_texture(const Paint& paint) const {
  const Phong* phong =
      paint.material != nullptr ? std::get_if<Phong>(&paint.material->look) : nullptr;
  return phong != nullptr && phong->texture && translation_.target.maps_textures();
}

// Its recursion, through patterns, is bounded by limits::kMaterialParts.
std::size_t MaterialList::index_of(const Paint& paint, bool has_uvs, const Span& used_at) {
  const std::tuple key{paint.material, entries(paint.frame_from_world), has_uvs};
  if (const auto known = by_paint_.find(key); known != by_paint_.end()) {
    return known->second;
  }
  const std::string line = line_of(paint, has_uvs, used_at);
  const auto [found, is_new] = by_line_.try_emplace(line, lines_.size());
  if (is_new) {
    lines_.push_back(line);
  }
  return by_paint_[key] = found->second;
}

std::string MaterialList::line_of(const Paint& paint, bool has_uvs, const Span& at) {
  if (paint.material == nullptr) {
    Phong unpainted;
    unpainted.diffuse = grey(translation_.source.default_grey);
    return phong_line(unpainted, "", at, translation_);
  }
  const Material& material = *paint.material;
  optics_.has_mirror |= !is_black(averaged(material).reflective);
  optics_.has_glass |= material.see_through.transmits;
  if (const auto* pattern = std::get_if<Pattern>(&material.look)) {
    if (has_pattern(translation_.target, pattern->kind)) {
      return pattern_line(*pattern, paint, at);
    }
    if (fits_noise_field(material, translation_.target)) {
      return veined_line(paint, at);
    }
  }
  return has_uvs ? textured_line(material, at) : averaged_line(material, at);
}

std::string MaterialList::textured_line(const Material& material, const Span& at) {
  const auto& phong = std::get<Phong>(material.look);
  const Color tint = phong.diffuse;
  std::string& path = texture_paths_[{
      phong.texture.get(), {tint.r, tint.g, tint.b, phong.mapping.base, phong.mapping.gain}}];
  if (path.empty()) {
    path = translation_.files.add("texture", translation_.target.picture_ending,
                                  texture_bytes(phong, at, translation_));
  }
  return phong_line(averaged(material), "  texture " + path, at, translation_);
}

std::string MaterialList::pattern_line(const Pattern& pattern, const Paint& paint, const Span& at) {
  const std::size_t first = index_of({pattern.first.get(), paint.frame_from_world}, false, at);
  const std::size_t second = index_of({pattern.second.get(), paint.frame_from_world}, false, at);
  std::string fields = fmt::format("materialIndex {}  materialIndex {}", first, second);
  const Affine pattern_from_world = pattern.pattern_from_frame * paint.frame_from_world;
  if (translation_.target.sizes_checkerboard) {
    if (!is_only_resized(pattern_from_world)) {
      translation_.losses.note(
          at, "cannot move, turn or stretch a Checkerboard, so this one keeps only its size");
    }
    fields += "  size " + plain_text(cell_side(pattern_from_world));
  } else if (const Factors factors = factors_of(pattern_from_world); factors != Factors{}) {
    fields = "Transform { " + steps_text(factors, translation_.target) + " }  " + fields;
  }
  if (pattern.kind != PatternKind::Checkerboard) {
    fields += fmt::format("  octaves {}", pattern.octaves);
  }
  if (pattern.kind == PatternKind::Marble || pattern.kind == PatternKind::Wood) {
    fields += wave_fields(pattern, pattern.frequency);
  }
  return fmt::format("{} {{ {} }}", word_for(pattern.kind), fields);
}

std::string MaterialList::veined_line(const Paint& paint, const Span& at) const {
  const auto& pattern = std::get<Pattern>(paint.material->look);
  const Affine pattern_from_world = pattern.pattern_from_frame * paint.frame_from_world;
  if (pattern_from_world != Affine{}) {
    translation_.losses.note(at, "cannot transform a Noise, so this marble's veins lie otherwise");
  }
  const std::string noise =
      fmt::format("  Noise {{ color {}  color {}  octaves {}{} }}",
                  plain_text(averaged(*pattern.first).diffuse),
                  plain_text(averaged(*pattern.second).diffuse), pattern.octaves,
                  wave_fields(pattern, pattern.frequency * length(pattern_from_world.rows[0])));
  return phong_line(averaged(*paint.material), noise, at, translation_);
}

std::string MaterialList::averaged_line(const Material& material, const Span& at) const {
  if (const auto* pattern = std::get_if<Pattern>(&material.look)) {
    translation_.losses.note(
        at, fmt::format("has no {} pattern, so this shape takes the mean of its two materials",
                        word_for(pattern->kind)));
  } else if (std::get<Phong>(material.look).texture) {
    translation_.losses.note(
        at, "cannot map a texture on this shape, so it takes the picture's mean colour");
  }
  return phong_line(averaged(material), "", at, translation_);
}

}  // namespace nr
