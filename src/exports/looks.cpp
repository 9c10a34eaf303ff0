#include "exports/looks.h"

#include "exports/average.h"
#include "image/codecs/encode.h"
#include "render/rules.h"

namespace nr {

Phong plain_look(const Material* material, const Span& used_at, Losses& losses) {
  if (material == nullptr) {
    Phong unpainted;
    unpainted.diffuse = grey(RenderRules().default_grey);
    return unpainted;
  }
  if (const auto* own = std::get_if<Phong>(&material->look)) {
    if (!own->casts_shadows) {
      losses.note(used_at, "has no 'castShadows off', so this shape casts one");
    }
    if (own->opacity) {
      losses.note(used_at, "is written with no separate opacity texture");
    }
    return *own;
  }
  losses.note(used_at, "has no procedural materials, so this shape gets its pattern's mean colour");
  Phong mean = averaged(*material);
  mean.physical = {};
  mean.glow = nullptr;
  return mean;
}

std::string texture_png(const Texture& texture, const std::function<Color(Color)>& paint) {
  Picture picture(texture.width(), texture.height(), {texture.has_alpha()});
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      const Uv middle{(x + 0.5) / picture.width(), 1 - (y + 0.5) / picture.height()};
      picture.set(x, y, paint(texture.texel(x, y)),
                  texture.has_alpha() ? texture.alpha(middle, {}) : 1);
    }
  }
  return encode_picture(picture, FileFormat::Png);
}

}  // namespace nr
