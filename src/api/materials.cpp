#include "api/materials.h"

namespace nr {
namespace {

namespace api = nestray;

MaterialPtr material_from(const api::Phong& m, Encoding encoding, Warnings& warnings) {
  const std::array<GivenField, 8> list{
      {{"diffuseColor", m.diffuse != api::kRemainder ? std::optional(m.diffuse) : std::nullopt},
       {"specularColor", m.specular},
       {"exponent", m.exponent},
       {"reflectiveColor", m.reflective},
       {"transparentColor", m.transparent},
       {"indexOfRefraction", m.index_of_refraction},
       {"emissiveColor", m.emissive},
       {"castShadows", m.casts_shadows}}};
  GivenFields fields("Material", list, warnings);
  return make_material(read_phong(fields, {}, texture_at(m.texture, encoding)));
}

MaterialPtr material_from(const api::PhysicalMaterial& m, Encoding encoding, Warnings& warnings) {
  const std::array<GivenField, 14> list{{{"color", m.color},
                                         {"metallic", m.metallic},
                                         {"roughness", m.roughness},
                                         {"specular", m.specular},
                                         {"transmission", m.transmission},
                                         {"indexOfRefraction", m.index_of_refraction},
                                         {"thin", m.thin},
                                         {"absorptionColor", m.absorption_color},
                                         {"absorptionDistance", m.absorption_distance},
                                         {"translucency", m.translucency},
                                         {"clearcoat", m.clearcoat},
                                         {"clearcoatRoughness", m.clearcoat_roughness},
                                         {"emissiveColor", m.emissive},
                                         {"castShadows", m.casts_shadows}}};
  GivenFields fields("PhysicalMaterial", list, warnings);
  return make_material(read_physical(
      fields, {texture_at(m.texture, encoding), texture_at(m.normal_texture, Encoding::Linear),
               texture_at(m.roughness_texture, Encoding::Linear)}));
}

/// `whole` is `given` with whole paths.
template <class Given>
std::unique_ptr<const FromCode<MaterialPtr>> material_from_code(const Given& given,
                                                                const Given& whole) {
  auto made = std::make_unique<FromCode<MaterialPtr>>();
  made->linear = material_from(given, Encoding::Linear, made->warnings);
  if (!given.texture.empty()) {
    made->read_srgb = [whole] {
      Warnings known;
      return material_from(whole, Encoding::Srgb, known);
    };
  }
  return made;
}

}  // namespace

std::unique_ptr<const FromCode<MaterialPtr>> read_material(const api::Phong& phong) {
  api::Phong whole = phong;
  make_whole(whole.texture);
  return material_from_code(phong, whole);
}

std::unique_ptr<const FromCode<MaterialPtr>> read_material(const api::PhysicalMaterial& physical) {
  api::PhysicalMaterial whole = physical;
  for (auto* path : {&whole.texture, &whole.normal_texture, &whole.roughness_texture}) {
    make_whole(*path);
  }
  return material_from_code(physical, whole);
}

}  // namespace nr
