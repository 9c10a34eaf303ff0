#include "exports/gltf/materials.h"

#include "exports/looks.h"

namespace nr {
namespace {

bool is_srgb(const GltfSource& source) {
  return encoding_of(source.scene.settings) == Encoding::Srgb;
}

/// A scene that is not encoded stores its colours as the screen shows them.
Color linear_light(Color color, const GltfSource& source) {
  return is_srgb(source) ? color : decoded(color, Encoding::Srgb);
}

/// Returns the nearest that glTF has to a Phong material: glass, else a mirror, else paint.
Physical physical_like(const Phong& phong) {
  Physical physical;
  const double paint = max_component(phong.diffuse);
  const double glass = max_component(phong.transparent);
  const double mirror = glass > 0 ? 0 : max_component(phong.reflective);
  physical.color = phong.diffuse + (glass > 0 ? phong.transparent : phong.reflective);
  physical.transmission = glass > 0 ? glass / (glass + paint) : 0;
  physical.metallic = mirror > 0 ? mirror / (mirror + paint) : 0;
  const bool is_polished = glass > 0 || mirror > 0;
  physical.specular = is_polished ? 1 : std::clamp(max_component(phong.specular), 0.0, 1.0);
  // This GGX lobe is as wide as Blinn's (Walter et al. 2007).
  const double roughness = std::pow(2 / (std::max(phong.exponent, 0.0) + 2), 0.25);
  physical.roughness = is_polished ? 0 : physical.specular > 0 ? roughness : 1;
  physical.refraction_index = glass > 0 ? phong.refraction_index : physical.refraction_index;
  physical.is_thin = phong.is_thin;
  physical.absorption = phong.absorption;
  physical.emissive = phong.emissive;
  physical.color_texture.texture = phong.texture;
  physical.emissive_texture.texture = phong.glow;
  return physical;
}

}  // namespace

std::array<double, 3> gltf_factor(Color color, const GltfSource& source) {
  const Color light = linear_light(color, source);
  return {std::clamp(light.r, 0.0, 1.0), std::clamp(light.g, 0.0, 1.0),
          std::clamp(light.b, 0.0, 1.0)};
}

std::size_t GltfMeshes::mesh_of(const PlacedGeometry& shape) {
  const Geometry& geometry = source_.geometries[shape.geometry];
  const bool takes_material =
      std::ranges::any_of(geometry.parts, [](const GeometryPart& part) { return !part.material; });
  const auto [known, is_new] = meshes_.try_emplace(
      {shape.geometry, takes_material ? look_of(shape.material, shape).index : 0});
  if (is_new) {
    Json mesh{{"name", geometry.name}};
    for (const GeometryPart& part : geometry.parts) {
      mesh["primitives"].push_back(
          primitive_of(part, look_of(part.material ? part.material : shape.material, shape)));
    }
    known->second = output_.add("/meshes", std::move(mesh));
  }
  return known->second;
}

Json GltfMeshes::primitive_of(const GeometryPart& part, const Look& look) {
  constexpr auto kVertices = GltfOutput::Target::Vertices;
  Json attributes{{"POSITION", output_.add_accessor(part.positions, 3, kVertices)}};
  if (!part.normals.empty()) {
    attributes["NORMAL"] = output_.add_accessor(part.normals, 3, kVertices);
  }
  if (look.has_texture) {
    std::vector<float> uvs = part.uvs;
    uvs.resize(part.positions.size() / 3 * 2);
    for (std::size_t i = 1; i < uvs.size(); i += 2) {
      uvs[i] = 1 - uvs[i];
    }
    attributes["TEXCOORD_0"] = output_.add_accessor(uvs, 2, kVertices);
  }
  if (look.has_vertex_colors && !part.colors.empty()) {
    std::vector<float> colors = part.colors;
    for (std::size_t i = 0; i < colors.size(); i += 4) {
      std::ranges::transform(gltf_factor({colors[i], colors[i + 1], colors[i + 2]}, source_),
                             &colors[i], [](double factor) { return static_cast<float>(factor); });
    }
    attributes["COLOR_0"] = output_.add_accessor(colors, 4, kVertices);
  }
  return {{"attributes", attributes},
          {"indices", output_.add_indices(part.indices)},
          {"material", look.index}};
}

const GltfMeshes::Look& GltfMeshes::look_of(const MaterialPtr& material,
                                            const PlacedGeometry& shape) {
  const Span& used_at = shape.span;
  const Repeats repeats = source_.geometries[shape.geometry].repeats;
  const auto [known, is_new] = looks_.try_emplace({material, repeats.u, repeats.v});
  if (is_new) {
    Phong phong = plain_look(material.get(), used_at, source_.losses);
    TexturePlace place;
    place.u.repeats = repeats.u;
    place.v.repeats = repeats.v;
    phong.mapping.repeats = phong.mapping.repeats_at(place);
    has_added_texture_ = false;
    Json json = material_json(phong, used_at);
    if (material && !material->name.empty()) {
      json["name"] = material->name;
    }
    known->second = {output_.add_once("/materials", std::move(json)), has_added_texture_,
                     phong.uses_vertex_colors || phong.uses_vertex_alpha};
  }
  return known->second;
}

Json GltfMeshes::material_json(const Phong& phong, const Span& used_at) {
  const Physical physical = phong.physical ? *phong.physical : physical_like(phong);
  if (max_component(phong.diffuse) > 1) {
    source_.losses.note(used_at, "has no colour brighter than white, so this one is clipped");
  }
  const auto [red, green, blue] = gltf_factor(physical.color, source_);
  Json pbr{{"baseColorFactor", {red, green, blue, std::clamp(phong.alpha, 0.0, 1.0)}},
           {"metallicFactor", physical.metallic},
           {"roughnessFactor", physical.roughness}};
  add_texture(pbr, "baseColorTexture", physical.color_texture, Holds::Colors, phong.mapping,
              used_at);
  add_texture(pbr, "metallicRoughnessTexture", physical.roughness_texture,
              physical.metallic_texture.texture ? Holds::Numbers : Holds::Roughness, phong.mapping,
              used_at);
  Json material{{"pbrMetallicRoughness", pbr}, {"doubleSided", !phong.is_one_sided}};
  add_texture(material, "normalTexture", physical.normal_texture, Holds::Numbers, phong.mapping,
              used_at);
  if (physical.normal_texture.texture) {
    material["normalTexture"]["scale"] = physical.normal_scale;
  }
  if (phong.alpha_cutoff) {
    material["alphaMode"] = "MASK";
    material["alphaCutoff"] = *phong.alpha_cutoff;
  } else if (has_alpha(phong)) {
    material["alphaMode"] = "BLEND";
  }
  if (phong.is_unlit) {
    output_.extension(material, "KHR_materials_unlit");
  } else {
    add_extensions(physical, phong, used_at, material);
  }
  return material;
}

void GltfMeshes::add_extensions(const Physical& physical, const Phong& phong, const Span& used_at,
                                Json& material) {
  const auto extension = [&](const std::string& name) -> Json& {
    return output_.extension(material, "KHR_materials_" + name);
  };
  const auto add_numbers = [&](const std::string& owner, const char* name,
                               const TextureSlot& slot) {
    add_texture(extension(owner), name, slot, Holds::Numbers, phong.mapping, used_at);
  };
  if (max_component(physical.emissive) > 0) {
    const Color light = linear_light(physical.emissive, source_);
    const double strength = std::max(max_component(light), 1.0);
    material["emissiveFactor"] = {std::max(light.r, 0.0) / strength,
                                  std::max(light.g, 0.0) / strength,
                                  std::max(light.b, 0.0) / strength};
    add_texture(material, "emissiveTexture", physical.emissive_texture, Holds::Colors,
                phong.mapping, used_at);
    if (strength > 1) {
      extension("emissive_strength")["emissiveStrength"] = strength;
    }
  }
  if (physical.specular != 1) {
    extension("specular")["specularFactor"] = physical.specular;
  }
  if (physical.refraction_index != Physical().refraction_index) {
    if (physical.refraction_index < 1) {
      source_.losses.note(used_at, "has no index of refraction below 1");
    }
    extension("ior")["ior"] = std::max(physical.refraction_index, 1.0);
  }
  if (physical.transmission > 0) {
    extension("transmission")["transmissionFactor"] = physical.transmission;
    add_numbers("transmission", "transmissionTexture", physical.transmission_texture);
  }
  if (physical.transmission > 0 && !physical.is_thin) {
    extension("volume")["thicknessFactor"] = 1;
    if (const Color rate = physical.absorption; !is_black(rate)) {
      extension("volume")["attenuationDistance"] = 1;
      extension("volume")["attenuationColor"] =
          gltf_factor({std::exp(-rate.r), std::exp(-rate.g), std::exp(-rate.b)}, source_);
    }
  }
  if (physical.clearcoat > 0) {
    extension("clearcoat")["clearcoatFactor"] = physical.clearcoat;
    extension("clearcoat")["clearcoatRoughnessFactor"] = physical.clearcoat_roughness;
    add_numbers("clearcoat", "clearcoatTexture", physical.clearcoat_texture);
    add_numbers("clearcoat", "clearcoatRoughnessTexture", physical.clearcoat_roughness_texture);
  }
  if (physical.translucency > 0) {
    extension("diffuse_transmission")["diffuseTransmissionFactor"] = physical.translucency;
  }
  if (physical.specular_texture.texture || physical.translucency_texture.texture) {
    source_.losses.note(used_at, "is written with no specular or translucency texture");
  }
}

void GltfMeshes::add_texture(Json& owner, const char* name, const TextureSlot& slot, Holds holds,
                             const TextureMapping& mapping, const Span& used_at) {
  if (!slot.texture) {
    return;
  }
  const auto& [u, v] = slot.rows;
  if (slot.uses_second_uvs || u.y != 0 || v.x != 0) {
    return source_.losses.note(used_at,
                               "is written with one set of texture coordinates, so a texture that "
                               "needs another is left out");
  }
  const auto [image, is_new] =
      images_.try_emplace({slot.texture.get(), holds, mapping.base, mapping.gain});
  if (is_new) {
    const std::string png = texture_png(*slot.texture, [&](Color texel) {
      const Color color = grey(mapping.base) + mapping.gain * texel;
      return holds == Holds::Roughness                    ? Color{1, texel.g, 1}
             : holds == Holds::Colors && is_srgb(source_) ? srgb_from_linear(color)
                                                          : color;
    });
    image->second = output_.add_once(
        "/images", {{"bufferView", output_.add_view(png)}, {"mimeType", "image/png"}});
  }
  constexpr int kRepeat = 10497;
  constexpr int kClamp = 33071;
  const std::size_t sampler = output_.add_once(
      "/samplers", {{"wrapS", slot.repeats.u && mapping.repeats.u ? kRepeat : kClamp},
                    {"wrapT", slot.repeats.v && mapping.repeats.v ? kRepeat : kClamp}});
  Json& info = owner[name];
  info["index"] = output_.add_once("/textures", {{"source", image->second}, {"sampler", sampler}});
  const Uv scale{u.x * mapping.scale.u, v.y * mapping.scale.v};
  const Uv offset{u.x * mapping.offset.u + u.z, v.y * mapping.offset.v + v.z};
  if (scale != Uv{1, 1} || offset != Uv{}) {
    // glTF's v runs down.
    output_.extension(info, "KHR_texture_transform") = {
        {"scale", {scale.u, scale.v}}, {"offset", {offset.u, 1 - scale.v - offset.v}}};
  }
  has_added_texture_ = true;
}

}  // namespace nr
