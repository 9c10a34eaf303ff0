#include "formats/gltf/material.h"

#include "math/angle.h"

namespace nr {
namespace {

/// What a surface that is no metal reflects, seen head on.
constexpr double kPlainReflectance = 0.04;

double share_of(double number) {
  return std::clamp(number, 0.0, 1.0);
}

Color factor_of(const std::vector<double>& numbers, double otherwise) {
  return numbers.size() >= 3
             ? Color{share_of(numbers[0]), share_of(numbers[1]), share_of(numbers[2])}
             : grey(otherwise);
}

GltfUvs uvs_of(const tinygltf::TextureInfo& info, const GltfSampler& sampler) {
  const auto member = [&](const char* name) {
    return extension_member(info.extensions, "KHR_texture_transform", name);
  };
  const auto pair = [&](const char* name, double otherwise) {
    const tinygltf::Value value = member(name);
    return value.ArrayLen() == 2
               ? Vector{number_or(value.Get(0), otherwise), number_or(value.Get(1), otherwise), 0}
               : Vector{otherwise, otherwise, 0};
  };
  // Its turn is anticlockwise on the picture, where v runs down.
  const Affine turn = rotation({0, 0, -1}, degrees(number_or(member("rotation"), 0)));
  return {member("texCoord").IsInt() ? index_from(member("texCoord")) : info.texCoord,
          translation(pair("offset", 0)) * turn * scaling(pair("scale", 1)), sampler};
}

/// Mirrors here are sharp, so the rougher a metal is, the more of it is drawn as paint.
void add_shine(double metal, double roughness, Phong& phong) {
  constexpr double kPolished = 0.2;
  constexpr double kMostMirror = 0.8;  // With nothing around it, a whole mirror could not be seen.
  const Color head_on = mix(grey(kPlainReflectance), phong.diffuse * mean_of(phong.texture), metal);
  // The Blinn lobe of the same width (Walter et al. 2007), and its peak when it conserves energy.
  phong.exponent = std::clamp(2 / std::pow(std::max(roughness, 0.01), 4) - 2, 1.0, 2000.0);
  const double peak = (1 - roughness * roughness) * (phong.exponent + 8) / 8;
  phong.specular =
      std::min(peak, 1 / std::max({head_on.r, head_on.g, head_on.b, kPlainReflectance})) * head_on;
  const double polish = kMostMirror * (1 - roughness) * (1 - roughness);
  if (metal > kPlainReflectance || roughness < kPolished) {
    phong.reflective = polish * head_on;
    phong.diffuse = (1 - metal * polish) * phong.diffuse;
  }
}

/// A texture that an extension names, which tinygltf leaves as a plain value.
tinygltf::TextureInfo texture_info_of(const tinygltf::Value& value) {
  tinygltf::TextureInfo info;
  if (value.Has("index")) {
    info.index = index_from(value.Get("index"));
    info.texCoord = std::max(index_from(value.Get("texCoord")), 0);
  }
  if (value.Has("extensions") && value.Get("extensions").IsObject()) {
    info.extensions = value.Get("extensions").Get<tinygltf::Value::Object>();
  }
  return info;
}

class GltfMaterialReader {
 public:
  GltfMaterialReader(std::size_t index, GltfDocument& document, GltfTextures& textures,
                     Encoding encoding)
      : source_(document.parsed().materials[index]),
        pbr_(source_.pbrMetallicRoughness),
        where_(gltf_place("materials", index)),
        textures_(textures),
        encoding_(encoding),
        transmission_(texture_info_of(extension_member(
            source_.extensions, "KHR_materials_transmission", "transmissionTexture"))) {
    const tinygltf::TextureInfo& other =
        source_.emissiveTexture.index != -1 ? source_.emissiveTexture : transmission_;
    const tinygltf::TextureInfo& lead =
        pbr_.baseColorTexture.index != -1 ? pbr_.baseColorTexture : other;
    uvs_ = uvs_of(lead, textures.sampler_of(lead.index, where_));
  }

  GltfMaterial read() {
    Phong phong;
    phong.mapping.repeats = uvs_.sampler.repeats;
    phong.diffuse = shown_under(encoding_, factor_of(pbr_.baseColorFactor, 1));
    phong.is_unlit = source_.extensions.contains("KHR_materials_unlit");
    phong.is_one_sided = !source_.doubleSided;
    phong.is_thin = true;
    phong.is_srgb_coded = encoding_ != Encoding::Srgb;
    const bool has_alpha = source_.alphaMode == "MASK" || source_.alphaMode == "BLEND";
    phong.texture =
        texture(pbr_.baseColorTexture, has_alpha ? TextureUse::ColorAndAlpha : TextureUse::Color);
    phong.alpha = has_alpha ? alpha() : 1;
    if (source_.alphaMode == "MASK") {
      phong.alpha_cutoff = source_.alphaCutoff;
    }
    if (!phong.is_unlit) {
      add_lit(phong);
    }
    const bool is_absent = source_.alphaMode == "MASK" && alpha() < source_.alphaCutoff;
    MaterialPtr plain = make_material(phong, source_.name);
    phong.uses_vertex_colors = true;
    phong.uses_vertex_alpha = has_alpha;
    return {std::move(plain), make_material(phong, source_.name), uvs_, is_absent};
  }

 private:
  std::shared_ptr<const Texture> texture(const tinygltf::TextureInfo& info, TextureUse use) {
    return textures_.texture(info.index, use, uvs_.sampler, where_);
  }
  double extension(const std::string& name, const std::string& member, double otherwise) const {
    return number_or(extension_member(source_.extensions, "KHR_materials_" + name, member),
                     otherwise);
  }
  double alpha() const {
    return pbr_.baseColorFactor.size() > 3 ? share_of(pbr_.baseColorFactor[3]) : 1;
  }

  void add_lit(Phong& phong) {
    const Color base = phong.diffuse;
    const double strength = std::max(extension("emissive_strength", "emissiveStrength", 1), 0.0);
    phong.emissive = shown_under(encoding_, strength * factor_of(source_.emissiveFactor, 0));
    phong.glow = texture(source_.emissiveTexture, TextureUse::Color);
    const Color mean = mean_of(texture(pbr_.metallicRoughnessTexture, TextureUse::Numbers));
    const double metal = share_of(pbr_.metallicFactor * mean.b);
    add_shine(metal, share_of(pbr_.roughnessFactor * mean.g), phong);
    const double glass = (1 - metal) * share_of(extension("transmission", "transmissionFactor", 0));
    if (glass > 0) {
      phong.transparent = glass * base;
      phong.diffuse = (1 - glass) * phong.diffuse;
      phong.texture_tints_glass = true;
      phong.transmission = texture(transmission_, TextureUse::Numbers);
      add_volume(phong);
    }
  }

  void add_volume(Phong& phong) const {
    if (extension("volume", "thicknessFactor", 0) <= 0) {
      return;
    }
    phong.is_thin = phong.is_one_sided = false;
    phong.refraction_index = std::max(extension("ior", "ior", 1.5), 1.0);
    const tinygltf::Value& color =
        extension_member(source_.extensions, "KHR_materials_volume", "attenuationColor");
    const double distance = extension("volume", "attenuationDistance", 0);
    if (color.ArrayLen() == 3 && distance > 0) {
      // The sRGB curve is near this power, which commutes with Beer's law.
      const double power = phong.is_srgb_coded ? 1 / 2.2 : 1;
      const auto absorption = [&](int i) {
        return -power * std::log(std::clamp(number_or(color.Get(i), 1), 1e-12, 1.0)) / distance;
      };
      phong.absorption = {absorption(0), absorption(1), absorption(2)};
    }
  }

  const tinygltf::Material& source_;
  const tinygltf::PbrMetallicRoughness& pbr_;
  std::string where_;
  GltfTextures& textures_;
  Encoding encoding_;
  tinygltf::TextureInfo transmission_;
  GltfUvs uvs_;
};

}  // namespace

GltfMaterial read_gltf_material(std::size_t index, GltfDocument& document, GltfTextures& textures,
                                Encoding encoding) {
  return GltfMaterialReader(index, document, textures, encoding).read();
}

}  // namespace nr
