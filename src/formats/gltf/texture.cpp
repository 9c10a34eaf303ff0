#include "formats/gltf/texture.h"

#include "base/text.h"
#include "image/codecs/decode.h"

namespace nr {
namespace {

/// Maps an index into a row that its mirror image follows back to one of the row's `size` texels.
int mirrored_index(int index, int size) {
  return index < size ? index : 2 * size - 1 - index;
}

Picture as_sampled(const Picture& source, TextureUse use, const GltfSampler& sampler) {
  constexpr int kBlockySide = 1024;
  constexpr int kMostZoom = 32;
  const int longer = std::max(source.width(), source.height());
  const int zoom = sampler.is_blocky ? std::clamp(kBlockySide / longer, 1, kMostZoom) : 1;
  const bool keeps_alpha = use == TextureUse::ColorAndAlpha && source.format().has_alpha;
  Picture made(source.width() * zoom * (sampler.mirrors_u ? 2 : 1),
               source.height() * zoom * (sampler.mirrors_v ? 2 : 1),
               {keeps_alpha, source.format().is_float});
  for (int y = 0; y < made.height(); ++y) {
    for (int x = 0; x < made.width(); ++x) {
      const int from_x = mirrored_index(x / zoom, source.width());
      const int from_y = mirrored_index(y / zoom, source.height());
      const double alpha = source.alpha(from_x, from_y);
      made.set(x, y, use == TextureUse::AlphaAsGrey ? grey(alpha) : source.stored(from_x, from_y),
               keeps_alpha ? alpha : 1);
    }
  }
  return made;
}

}  // namespace

GltfSampler GltfTextures::sampler_of(int texture, const std::string& where) const {
  const tinygltf::Model& parsed = document_.parsed();
  const int index =
      texture == -1 ? -1 : document_.item_of(parsed.textures, "textures", texture, where).sampler;
  if (index == -1) {
    return {};
  }
  const tinygltf::Sampler& sampler =
      document_.item_of(parsed.samplers, "samplers", index, where + "'s texture");
  return {{sampler.wrapS != TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
           sampler.wrapT != TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE},
          sampler.wrapS == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT,
          sampler.wrapT == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT,
          sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

std::shared_ptr<const Texture> GltfTextures::texture(int index, TextureUse use,
                                                     const GltfSampler& sampler,
                                                     const std::string& where) {
  if (index == -1) {
    return nullptr;
  }
  const tinygltf::Model& parsed = document_.parsed();
  const tinygltf::Texture& entry = document_.item_of(parsed.textures, "textures", index, where);
  const int source =
      entry.source != -1
          ? entry.source
          : index_from(extension_member(entry.extensions, "EXT_texture_webp", "source"));
  if (source == -1) {
    document_.warn(where, "has a texture with no PNG, JPEG or WebP picture, which is left out");
    return nullptr;
  }
  const std::size_t image =
      document_.index_in(parsed.images, "images", source, where + "'s texture");
  const std::optional<Picture>& decoded = picture(image);
  if (!decoded) {
    return nullptr;
  }
  auto& texture = textures_[{image, use, sampler.mirrors_u, sampler.mirrors_v, sampler.is_blocky}];
  if (!texture) {
    const bool is_color = use == TextureUse::Color || use == TextureUse::ColorAndAlpha;
    texture = std::make_shared<const Texture>(as_sampled(*decoded, use, sampler),
                                              is_color ? encoding_ : Encoding::Linear);
  }
  return texture;
}

const std::optional<Picture>& GltfTextures::picture(std::size_t image) {
  const auto [entry, is_new] = pictures_.try_emplace(image);
  if (!is_new) {
    return entry->second;
  }
  const tinygltf::Image& source = document_.parsed().images[image];
  const std::string where = gltf_place("images", image);
  const std::span<const unsigned char> bytes =
      source.bufferView == -1 ? source.image : document_.view(source.bufferView, where);
  if (bytes.empty()) {
    document_.warn(where,
                   "is left out, since no local file " + quote(source.uri) + " can be found");
    return entry->second;
  }
  try {
    // glTF says to ignore a picture's own colour space.
    entry->second = decode_picture({reinterpret_cast<const char*>(bytes.data()), bytes.size()},
                                   source.uri.empty() ? where : source.uri, PictureHolds::Numbers);
  } catch (const Failure& failure) {
    document_.warn(where, "is left out: " + failure.reason());
  }
  return entry->second;
}

}  // namespace nr
