// Decodes a glTF file's textures, each once.
#pragma once

#include <map>

#include "formats/gltf/document.h"

namespace nr {

/// Our textures blend their texels, and repeat or clamp. For the other samplers the picture itself
/// is enlarged, or doubled with its mirror image.
struct GltfSampler {
  Repeats repeats;
  bool mirrors_u = false;
  bool mirrors_v = false;
  bool is_blocky = false;

  /// Converts (u, v, 0) from glTF's texture coordinates, whose v runs down.
  Affine own_from_written() const {
    return translation({0, 1, 0}) * scaling({mirrors_u ? 0.5 : 1, mirrors_v ? -0.5 : -1, 1});
  }
};

enum class TextureUse { Color, ColorAndAlpha, Numbers, AlphaAsGrey };

class GltfTextures {
 public:
  GltfTextures(GltfDocument& document, Encoding encoding)
      : document_(document), encoding_(encoding) {}

  /// Returns the default sampler for an index of -1.
  GltfSampler sampler_of(int texture, const std::string& where) const;
  /// Returns null for an index of -1, and for a picture that cannot be read.
  std::shared_ptr<const Texture> texture(int index, TextureUse use, const GltfSampler& sampler,
                                         const std::string& where);

 private:
  const std::optional<Picture>& picture(std::size_t image);

  GltfDocument& document_;
  Encoding encoding_;
  std::map<std::size_t, std::optional<Picture>> pictures_;
  std::map<std::tuple<std::size_t, TextureUse, bool, bool, bool>, std::shared_ptr<const Texture>>
      textures_;
};

}  // namespace nr
