#include "formats/mtl/look.h"

#include <algorithm>
#include <cmath>

#include "image/codecs/decode.h"

namespace nr {
namespace {

/// Blender writes an exponent of this times (1 - roughness)^2.
constexpr double kSmoothestExponent = 1000;

class MtlLook {
 public:
  MtlLook(const MtlEntry& entry, bool is_from_blender, MtlMaps& maps)
      : entry_(entry),
        maps_(maps),
        illum_(entry.number("illum").value_or(0)),
        is_from_blender_(is_from_blender),
        is_pbr_(is_from_blender || has("Pr") || has("Pm") || has("map_Pr") || has("map_Pm")) {}

  Phong read() {
    add_maps();
    // Maya writes a black colour beside a texture, and older Blenders one that it replaces.
    const Color written = entry_.color("Kd").value_or(grey(1));
    const bool is_replaced =
        has("map_Kd") && (is_black(written) || (is_from_blender_ && phong_.texture));
    phong_.diffuse = is_replaced ? grey(1) : written;
    phong_.emissive = entry_.color("Ke").value_or(Color{});
    phong_.emissive = phong_.glow && is_black(phong_.emissive) ? grey(1) : phong_.emissive;
    const double exponent = exponent_written();
    phong_.exponent = std::max(exponent, 1.0);
    phong_.specular = exponent > 0 && illum_ != 1 ? specular_written() : Color{};
    const bool is_wavefront_glass =
        !is_from_blender_ && (illum_ == 4 || illum_ == 6 || illum_ == 7);
    const Color base = phong_.diffuse;
    if (is_pbr_ && !is_wavefront_glass) {
      add_metal_and_transmission(exponent);
    } else {
      add_mirror_and_glass(is_wavefront_glass);
    }
    // A Physical cannot dissolve, so a material that does stays as the Phong has it.
    if ((is_pbr_ || has("Pc") || has("map_Pc") || normal_map() != nullptr) &&
        (is_wavefront_glass || opacity_written() == 1)) {
      phong_.physical = {std::make_shared<const Physical>(physical_data(base, is_wavefront_glass))};
    }
    return phong_;
  }

 private:
  bool has(std::string_view keyword) const {
    return entry_.values.contains(keyword) || entry_.maps.contains(keyword);
  }

  std::optional<double> mean_number(std::string_view keyword) const {
    const std::optional<Color> mean = maps_.mean(entry_.map(keyword));
    return mean ? std::optional(mean->r) : std::nullopt;
  }

  void add_maps() {
    const MtlMap* color = entry_.map("map_Kd");
    const MtlMap* opacity = entry_.map("map_d");
    const MtlMap* glow = entry_.map("map_Ke");
    phong_.texture = maps_.colors(color);
    phong_.glow = maps_.colors(glow);
    phong_.opacity = maps_.opacity(
        opacity, opacity != nullptr && color != nullptr && opacity->path == color->path);
    phong_.uses_texture_alpha = !phong_.opacity;  // Blender names one picture for both.
    // A material has one mapping, so the most visible map's wins, which is the last of these.
    for (const MtlMap* map : {glow, opacity, color}) {
      phong_.mapping = map != nullptr ? map->mapping : phong_.mapping;
    }
  }

  double exponent_written() const {
    std::optional<double> roughness = mean_number("map_Pr");
    roughness = roughness ? roughness : entry_.number("Pr");
    // Blender saves its roughness map under this name.
    roughness = !roughness && is_from_blender_ ? mean_number("map_Ns") : roughness;
    if (!roughness && is_pbr_ && !has("Ns")) {
      roughness = 0.5;
    }
    return roughness ? kSmoothestExponent * std::pow(1 - std::clamp(*roughness, 0.0, 1.0), 2)
                     : entry_.number("Ns").value_or(1) *
                           (is_from_blender_ ? 1 : mean_number("map_Ns").value_or(1));
  }

  Color specular_written() const {
    const std::optional<Color> mean = maps_.mean(entry_.map("map_Ks"));
    return entry_.color("Ks").value_or(mean ? grey(1) : Color{}) * mean.value_or(grey(1));
  }

  double opacity_written() const {
    return std::clamp(entry_.number("d").value_or(1 - entry_.number("Tr").value_or(0)), 0.0, 1.0);
  }

  void add_mirror_and_glass(bool is_glass) {
    phong_.transparent = grey(1 - opacity_written());
    // Tools disagree on what the filter means, so it counts only where there is nothing else.
    if (const auto filter = entry_.color("Tf"); filter && is_glass && !has("d") && !has("Tr")) {
      // Maya calls every material model 4, and writes its opacity as the filter.
      phong_.transparent = illum_ == 4 ? grey(1) - *filter : *filter;
    }
    phong_.diffuse = (grey(1) - phong_.transparent) * phong_.diffuse;
    if (illum_ == 3 || illum_ == 5 || (is_glass && !is_black(phong_.transparent))) {
      phong_.reflective = specular_written();
    }
    phong_.refraction_index = is_glass ? index_written() : 1;
  }

  double index_written() const {
    const double index = entry_.number("Ni").value_or(1);
    return index > 0 ? index : 1;
  }

  double metal_written() const {
    std::optional<double> metal = mean_number("map_Pm");
    metal = metal ? metal : entry_.number("Pm");
    // Without the PBR lines, Blender saves its metal as a reflection map or as the ambient colour.
    metal = !metal && is_from_blender_ ? mean_number("map_refl") : metal;
    const bool is_mirror = illum_ == 3 || illum_ == 6;
    return std::clamp(metal.value_or(is_mirror ? entry_.number("Ka").value_or(1) : 0), 0.0, 1.0);
  }

  /// Blender writes its transmission as the filter, and only among the PBR lines.
  double transmission_written() const {
    return is_from_blender_ && !has("Ka") ? share("Tf", 0) : 0;
  }

  /// Mirrors here are sharp, so the rougher a metal is, the more of it is drawn as paint.
  void add_metal_and_transmission(double exponent) {
    // With nothing around it, a whole mirror could not be seen.
    constexpr double kMostMirror = 0.8;
    const double metal = metal_written();
    const double glass = (1 - metal) * transmission_written();
    const Color base = metal + glass > 0
                           ? phong_.diffuse * maps_.mean(entry_.map("map_Kd")).value_or(grey(1))
                           : Color{};
    const double mirror = metal * kMostMirror * std::clamp(exponent / kSmoothestExponent, 0.0, 1.0);
    const double opacity = opacity_written();
    phong_.specular = exponent > 0 ? mix(phong_.specular, base, metal) : Color{};
    phong_.reflective = opacity * mirror * base;
    phong_.transparent = grey(1 - opacity) + opacity * glass * base;
    phong_.diffuse = opacity * (1 - mirror - glass) * phong_.diffuse;
    phong_.refraction_index = glass > 0 ? index_written() : 1;
  }

  double share(std::string_view keyword, double otherwise) const {
    return std::clamp(entry_.number(keyword).value_or(otherwise), 0.0, 1.0);
  }

  /// Returns the map of the PBR lines, or else the one that Blender writes in its place.
  const MtlMap* map_or_blenders(std::string_view keyword, std::string_view blenders) const {
    const MtlMap* map = entry_.map(keyword);
    return map == nullptr && is_from_blender_ ? entry_.map(blenders) : map;
  }

  const MtlMap* normal_map() const {
    for (const char* keyword : {"norm", "map_norm", "map_Kn"}) {
      if (has(keyword)) {
        return entry_.map(keyword);
      }
    }
    // Blender writes a normal map as a bump map. Its old versions wrote heights there, in grey.
    constexpr double kSurelyBlue = 0.1;
    const MtlMap* bump = is_from_blender_ ? entry_.map(has("bump") ? "bump" : "map_Bump") : nullptr;
    const Color mean = mean_texel(maps_.numbers(bump));
    return mean.b > mean.r + kSurelyBlue ? bump : nullptr;
  }

  static TextureSlot slot_of(const MtlMap* map, std::shared_ptr<const Texture> texture) {
    const TextureMapping mapping = map != nullptr ? map->mapping : TextureMapping{};
    return {std::move(texture),
            {{{mapping.scale.u, 0, mapping.offset.u}, {0, mapping.scale.v, mapping.offset.v}}},
            mapping.repeats};
  }
  TextureSlot slot_of_numbers(const MtlMap* map) const { return slot_of(map, maps_.numbers(map)); }

  double roughness_written() const {
    const double exponent = std::max(exponent_written(), 0.0);
    // Where the exponent is Blinn's own, this is the lobe of the same width (Walter et al. 2007).
    return is_pbr_ ? 1 - std::sqrt(std::min(exponent / kSmoothestExponent, 1.0))
                   : std::pow(2 / (exponent + 2), 0.25);
  }

  Physical physical_data(Color base, bool is_wavefront_glass) const {
    Physical physical;
    physical.color = phong_.texture ? (phong_.mapping.base + phong_.mapping.gain) * base : base;
    physical.color_texture = slot_of(entry_.map("map_Kd"), phong_.texture);
    physical.emissive = phong_.emissive;
    physical.emissive_texture = slot_of(entry_.map("map_Ke"), phong_.glow);
    // A map stands for the number itself.
    physical.roughness_texture =
        slot_of_numbers(has("Pr") ? entry_.map("map_Pr") : map_or_blenders("map_Pr", "map_Ns"));
    physical.roughness = physical.roughness_texture.texture ? 1 : roughness_written();
    physical.metallic_texture =
        slot_of_numbers(has("Pm") ? entry_.map("map_Pm") : map_or_blenders("map_Pm", "map_refl"));
    physical.metallic = physical.metallic_texture.texture ? 1 : metal_written();
    const MtlMap* normals = normal_map();
    physical.normal_texture = slot_of_numbers(normals);
    physical.normal_scale = normals != nullptr ? normals->strength : 1;
    // Blender's usual specular is 0.5.
    physical.specular = has("Ks") ? std::clamp(2 * max_component(specular_written()), 0.0, 1.0) : 1;
    physical.clearcoat_texture = slot_of_numbers(entry_.map("map_Pc"));
    physical.clearcoat = physical.clearcoat_texture.texture ? 1 : share("Pc", 0);
    physical.clearcoat_roughness_texture = slot_of_numbers(entry_.map("map_Pcr"));
    physical.clearcoat_roughness =
        physical.clearcoat_roughness_texture.texture ? 1 : share("Pcr", 0);
    physical.transmission = transmission_written();
    if (const double clear = max_component(phong_.transparent); is_wavefront_glass && clear > 0) {
      physical.transmission = std::min(clear, 1.0);
      physical.color = mix(physical.color, (1 / clear) * phong_.transparent, physical.transmission);
      physical.metallic = share("Pm", 0);
    }
    // Many tools write an index of 1 for what is opaque, which would take all its shine.
    if (physical.transmission > 0 || index_written() > 1) {
      physical.refraction_index = index_written();
    }
    physical.color = {std::clamp(physical.color.r, 0.0, 1.0),
                      std::clamp(physical.color.g, 0.0, 1.0),
                      std::clamp(physical.color.b, 0.0, 1.0)};
    return physical;
  }

  const MtlEntry& entry_;
  MtlMaps& maps_;
  double illum_;  ///< This is the number of the illumination model.
  bool is_from_blender_;
  bool is_pbr_;
  Phong phong_;
};

std::shared_ptr<const Texture> opacity_in(const Picture& picture, bool may_use_grey) {
  bool uses_alpha = false;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      uses_alpha |= picture.alpha(x, y) < 1;
    }
  }
  if (!uses_alpha) {
    return may_use_grey ? std::make_shared<const Texture>(picture, Encoding::Linear) : nullptr;
  }
  Picture alpha(picture.width(), picture.height());
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      alpha.set(x, y, grey(picture.alpha(x, y)));
    }
  }
  return std::make_shared<const Texture>(alpha, Encoding::Linear);
}

Color mean_color(const Picture& picture) {
  Color sum;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      sum += picture.stored(x, y);
    }
  }
  return (1.0 / picture.width() / picture.height()) * sum;
}

}  // namespace

template <class Read>
auto MtlMaps::read_map(const MtlMap* map, Read read) -> decltype(read(std::filesystem::path())) {
  if (map == nullptr) {
    return {};
  }
  try {
    if (const auto path = files_.find(map->path, map->place, Severity::Warning, warnings_)) {
      files_.remember(*path);
      return read(*path);
    }
  } catch (const Failure& failure) {
    warnings_.warning(map->place, failure.reason());
  }
  return {};
}

std::shared_ptr<const Texture> MtlMaps::colors(const MtlMap* map) {
  return read_map(
      map, [&](const std::filesystem::path& path) { return files_.read_texture(path, encoding_); });
}

std::shared_ptr<const Texture> MtlMaps::opacity(const MtlMap* map, bool is_also_color) {
  return read_map(map, [&](const std::filesystem::path& path) {
    const auto [known, is_new] = opacities_.try_emplace({path, is_also_color});
    if (is_new) {
      known->second = opacity_in(read_picture(path, PictureHolds::Numbers), !is_also_color);
    }
    return known->second;
  });
}

std::shared_ptr<const Texture> MtlMaps::numbers(const MtlMap* map) {
  return read_map(map, [&](const std::filesystem::path& path) {
    const auto [known, is_new] = numbers_.try_emplace(path);
    if (is_new) {
      known->second = std::make_shared<const Texture>(read_picture(path, PictureHolds::Numbers),
                                                      Encoding::Linear);
    }
    return known->second;
  });
}

std::optional<Color> MtlMaps::mean(const MtlMap* map) {
  return read_map(map, [&](const std::filesystem::path& path) {
    const auto [known, is_new] = means_.try_emplace(path);
    if (is_new) {
      known->second = mean_color(read_picture(path, PictureHolds::Numbers));
    }
    return known->second;
  });
}

Phong phong_of(const MtlEntry& entry, bool is_from_blender, MtlMaps& maps) {
  return MtlLook(entry, is_from_blender, maps).read();
}

}  // namespace nr
