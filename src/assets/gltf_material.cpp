#include "assets/gltf_material.h"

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

void let_through(Color share, double opacity, Phong& phong) {
  phong.transparent += share;
  phong.diffuse = opacity * phong.diffuse;
  phong.casts_shadows &= opacity > 0.5;
}

class GltfMaterialReader {
 public:
  GltfMaterialReader(std::size_t index, GltfDocument& document, GltfTextures& textures,
                     Encoding encoding)
      : source_(document.parsed().materials[index]),
        pbr_(source_.pbrMetallicRoughness),
        where_(gltf_place("materials", index)),
        textures_(textures),
        encoding_(encoding) {
    const tinygltf::TextureInfo& lead =
        pbr_.baseColorTexture.index != -1 ? pbr_.baseColorTexture : source_.emissiveTexture;
    uvs_ = uvs_of(lead, textures.sampler_of(lead.index, where_));
  }

  GltfMaterial read() {
    Phong phong;
    phong.mapping.repeats = uvs_.sampler.repeats;
    source_.extensions.contains("KHR_materials_unlit") ? add_unlit(phong) : add_lit(phong);
    add_alpha(phong);
    const bool is_absent = source_.alphaMode == "MASK" && alpha() < source_.alphaCutoff;
    MaterialPtr plain = make_material(phong, source_.name);
    phong.uses_vertex_colors = true;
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
  Color base() const { return shown_under(encoding_, factor_of(pbr_.baseColorFactor, 1)); }
  double alpha() const {
    return pbr_.baseColorFactor.size() > 3 ? share_of(pbr_.baseColorFactor[3]) : 1;
  }

  void add_unlit(Phong& phong) {
    phong.diffuse = {};
    phong.emissive = base();
    phong.glow = texture(pbr_.baseColorTexture, TextureUse::Color);
  }

  void add_lit(Phong& phong) {
    phong.diffuse = base();
    phong.texture = texture(pbr_.baseColorTexture, TextureUse::Color);
    const double strength = std::max(extension("emissive_strength", "emissiveStrength", 1), 0.0);
    phong.emissive = shown_under(encoding_, strength * factor_of(source_.emissiveFactor, 0));
    phong.glow = texture(source_.emissiveTexture, TextureUse::Color);
    const Color mean = mean_of(texture(pbr_.metallicRoughnessTexture, TextureUse::Numbers));
    const double metal = share_of(pbr_.metallicFactor * mean.b);
    add_shine(metal, share_of(pbr_.roughnessFactor * mean.g), phong);
    const double glass = (1 - metal) * share_of(extension("transmission", "transmissionFactor", 0));
    if (glass > 0) {
      let_through(glass * base() * mean_of(phong.texture), 1 - glass, phong);
      const bool is_solid = extension("volume", "thicknessFactor", 0) > 0;
      phong.refraction_index = is_solid ? std::max(extension("ior", "ior", 1.5), 1.0) : 1;
    }
  }

  /// Under BLEND a texture's alpha is a mask too, and only the factor blends.
  void add_alpha(Phong& phong) {
    if (source_.alphaMode != "MASK" && source_.alphaMode != "BLEND") {
      return;
    }
    phong.opacity = texture(pbr_.baseColorTexture, TextureUse::Opacity);
    if (source_.alphaMode == "MASK") {
      phong.least_opacity = alpha() > 0 ? source_.alphaCutoff / alpha() : 0;
    } else if (alpha() < 1) {
      phong.emissive = alpha() * phong.emissive;
      phong.transparent = alpha() * phong.transparent;
      let_through(grey(1 - alpha()), alpha(), phong);
    }
  }

  const tinygltf::Material& source_;
  const tinygltf::PbrMetallicRoughness& pbr_;
  std::string where_;
  GltfTextures& textures_;
  Encoding encoding_;
  GltfUvs uvs_;
};

}  // namespace

GltfMaterial read_gltf_material(std::size_t index, GltfDocument& document, GltfTextures& textures,
                                Encoding encoding) {
  return GltfMaterialReader(index, document, textures, encoding).read();
}

}  // namespace nr
