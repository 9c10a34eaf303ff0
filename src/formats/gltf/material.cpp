#include "formats/gltf/material.h"

#include "math/angle.h"

namespace nr {
namespace {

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
          sampler.own_from_written() * translation(pair("offset", 0)) * turn *
              scaling(pair("scale", 1) + Vector{0, 0, 1}),
          sampler};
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
        document_(document),
        textures_(textures),
        encoding_(encoding),
        transmission_(texture_info_of(member("transmission", "transmissionTexture"))) {
    const tinygltf::TextureInfo& other =
        source_.emissiveTexture.index != -1 ? source_.emissiveTexture : transmission_;
    const tinygltf::TextureInfo& lead =
        pbr_.baseColorTexture.index != -1 ? pbr_.baseColorTexture : other;
    uvs_ = uvs_of(lead, textures.sampler_of(lead.index, where_));
  }

  GltfMaterial read() {
    const bool has_alpha = source_.alphaMode == "MASK" || source_.alphaMode == "BLEND";
    const Color color = shown_under(encoding_, factor_of(pbr_.baseColorFactor, 1));
    const TextureSlot picture =
        slot(pbr_.baseColorTexture, has_alpha ? TextureUse::ColorAndAlpha : TextureUse::Color);
    Phong phong;
    if (source_.extensions.contains("KHR_materials_unlit")) {
      phong.diffuse = color;
      phong.texture = picture.texture;
      phong.is_unlit = phong.is_thin = true;
    } else {
      phong = phong_around(read_physical_data(color, picture));
    }
    phong.mapping.repeats = uvs_.sampler.repeats;
    phong.is_one_sided = !source_.doubleSided && phong.is_thin;
    phong.is_srgb_coded = encoding_ != Encoding::Srgb;
    phong.alpha = has_alpha ? alpha() : 1;
    if (source_.alphaMode == "MASK") {
      phong.alpha_cutoff = source_.alphaCutoff;
    }
    const bool is_absent = source_.alphaMode == "MASK" && alpha() < source_.alphaCutoff;
    MaterialPtr plain = make_material(phong, source_.name);
    phong.uses_vertex_colors = true;
    phong.uses_vertex_alpha = has_alpha;
    return {std::move(plain), make_material(phong, source_.name), uvs_, second_set_, is_absent};
  }

 private:
  tinygltf::Value member(const std::string& extension, const std::string& name) const {
    return extension_member(source_.extensions, "KHR_materials_" + extension, name);
  }
  double alpha() const {
    return pbr_.baseColorFactor.size() > 3 ? share_of(pbr_.baseColorFactor[3]) : 1;
  }
  Color color_member(const std::string& extension, const std::string& name) const {
    const tinygltf::Value color = member(extension, name);
    const auto channel = [&](int i) { return share_of(number_or(color.Get(i), 1)); };
    return color.ArrayLen() == 3 ? Color{channel(0), channel(1), channel(2)} : grey(1);
  }

  /// The texture's coordinates follow from the mesh's `uvs` where they can.
  TextureSlot slot(const tinygltf::TextureInfo& info, TextureUse use) {
    const GltfUvs own = uvs_of(info, textures_.sampler_of(info.index, where_));
    TextureSlot made;
    made.texture = textures_.texture(info.index, use, own.sampler, where_);
    made.repeats = own.sampler.repeats;
    if (!made.texture || (own.set == uvs_.set && own.own_from_written == uvs_.own_from_written)) {
      return made;
    }
    const std::optional<Affine> written_from_lead = inverse(uvs_.own_from_written);
    made.uses_second_uvs = own.set != uvs_.set || !written_from_lead;
    if (made.uses_second_uvs && second_set_.value_or(own.set) != own.set) {
      document_.warn(where_, "uses more than two sets of texture coordinates; two are read");
    } else if (made.uses_second_uvs) {
      second_set_ = own.set;
    }
    const Affine matrix =
        own.own_from_written * (made.uses_second_uvs ? Affine{} : *written_from_lead);
    made.rows = {{{matrix.rows[0].x, matrix.rows[0].y, matrix.translation.x},
                  {matrix.rows[1].x, matrix.rows[1].y, matrix.translation.y}}};
    return made;
  }

  /// Returns an extension's factor, and fills the slot of its texture.
  double textured_share(const std::string& extension, const std::string& name, double otherwise,
                        TextureUse use, TextureSlot& filled) {
    filled = slot(texture_info_of(member(extension, name + "Texture")), use);
    return share_of(number_or(member(extension, name + "Factor"), otherwise));
  }

  Physical read_physical_data(Color color, const TextureSlot& picture) {
    Physical physical;
    physical.color = color;
    physical.color_texture = picture;
    const double strength = number_or(member("emissive_strength", "emissiveStrength"), 1);
    physical.emissive =
        shown_under(encoding_, std::max(strength, 0.0) * factor_of(source_.emissiveFactor, 0));
    physical.emissive_texture = slot(source_.emissiveTexture, TextureUse::Color);
    physical.metallic = share_of(pbr_.metallicFactor);
    physical.roughness = share_of(pbr_.roughnessFactor);
    physical.metallic_texture = physical.roughness_texture =
        slot(pbr_.metallicRoughnessTexture, TextureUse::Numbers);
    tinygltf::TextureInfo normals;
    normals.index = source_.normalTexture.index;
    normals.texCoord = source_.normalTexture.texCoord;
    normals.extensions = source_.normalTexture.extensions;
    physical.normal_texture = slot(normals, TextureUse::Numbers);
    physical.normal_scale = source_.normalTexture.scale;
    physical.specular = textured_share("specular", "specular", 1, TextureUse::AlphaAsGrey,
                                       physical.specular_texture) *
                        max_component(color_member("specular", "specularColorFactor"));
    physical.clearcoat = textured_share("clearcoat", "clearcoat", 0, TextureUse::Numbers,
                                        physical.clearcoat_texture);
    physical.clearcoat_roughness =
        textured_share("clearcoat", "clearcoatRoughness", 0, TextureUse::Numbers,
                       physical.clearcoat_roughness_texture);
    physical.translucency = textured_share("diffuse_transmission", "diffuseTransmission", 0,
                                           TextureUse::AlphaAsGrey, physical.translucency_texture);
    add_glass(physical);
    return physical;
  }

  void add_glass(Physical& physical) {
    physical.transmission = share_of(number_or(member("transmission", "transmissionFactor"), 0));
    if (physical.transmission > 0) {
      physical.transmission_texture = slot(transmission_, TextureUse::Numbers);
    }
    physical.refraction_index = std::max(number_or(member("ior", "ior"), 1.5), 1.0);
    physical.is_thin = number_or(member("volume", "thicknessFactor"), 0) <= 0;
    const double distance = number_or(member("volume", "attenuationDistance"), 0);
    if (!physical.is_thin && distance > 0) {
      // The sRGB curve is near this power, which commutes with Beer's law.
      const double power = encoding_ != Encoding::Srgb ? 1 / 2.2 : 1;
      const auto rate = [&](double left) {
        return -power * std::log(std::max(left, 1e-12)) / distance;
      };
      const Color left = color_member("volume", "attenuationColor");
      physical.absorption = {rate(left.r), rate(left.g), rate(left.b)};
    }
  }

  /// A Phong has one pair of coordinates, so its textures are all made for the one sampler.
  Phong phong_around(const Physical& physical) {
    Physical plain = physical;
    const auto resample = [&](TextureSlot& own, const tinygltf::TextureInfo& info, TextureUse use) {
      own.texture =
          own.texture ? textures_.texture(info.index, use, uvs_.sampler, where_) : nullptr;
    };
    resample(plain.emissive_texture, source_.emissiveTexture, TextureUse::Color);
    resample(plain.transmission_texture, transmission_, TextureUse::Numbers);
    resample(plain.roughness_texture, pbr_.metallicRoughnessTexture, TextureUse::Numbers);
    plain.metallic_texture = plain.roughness_texture;
    plain.specular = 1;
    Phong phong = phong_from(plain);
    phong.physical = {std::make_shared<const Physical>(physical)};
    return phong;
  }

  const tinygltf::Material& source_;
  const tinygltf::PbrMetallicRoughness& pbr_;
  std::string where_;
  GltfDocument& document_;
  GltfTextures& textures_;
  Encoding encoding_;
  tinygltf::TextureInfo transmission_;
  GltfUvs uvs_;
  std::optional<int> second_set_;
};

}  // namespace

GltfMaterial read_gltf_material(std::size_t index, GltfDocument& document, GltfTextures& textures,
                                Encoding encoding) {
  return GltfMaterialReader(index, document, textures, encoding).read();
}

}  // namespace nr
