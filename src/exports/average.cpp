#include "exports/average.h"

namespace nr {

Color diffuse_under(Color texel, const Phong& phong) {
  return (grey(phong.mapping.base) + phong.mapping.gain * texel) * phong.diffuse;
}

// Its recursion is bounded by limits::kMaterialParts.
Phong averaged(const Material& material) {
  if (const auto* own = std::get_if<Phong>(&material.look)) {
    Phong phong = *own;
    phong.diffuse = phong.texture ? diffuse_under(mean_texel(phong.texture), phong) : phong.diffuse;
    phong.texture = nullptr;
    return phong;
  }
  Phong mean = averaged(*std::get<Pattern>(material.look).first);
  const Phong other = averaged(*std::get<Pattern>(material.look).second);
  mean.exponent = is_black(mean.specular) ? other.exponent : mean.exponent;
  mean.refraction_index =
      is_black(mean.transparent) ? other.refraction_index : mean.refraction_index;
  for (Color Phong::*color : {&Phong::diffuse, &Phong::specular, &Phong::reflective,
                              &Phong::transparent, &Phong::emissive}) {
    mean.*color = mix(mean.*color, other.*color, 0.5);
  }
  return mean;
}

}  // namespace nr
