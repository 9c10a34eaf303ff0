// Approximates glTF's metalness and roughness by a highlight and a mirror.
#pragma once

#include "formats/gltf/texture.h"
#include "scene/materials/material.h"

namespace nr {

/// All of a material's textures use the coordinates of its base colour's, or else of its first.
struct GltfUvs {
  int set = 0;
  Affine transform;  ///< Acts on (u, v, 0).
  GltfSampler sampler;
};

struct GltfMaterial {
  MaterialPtr plain;
  MaterialPtr with_vertex_colors;
  GltfUvs uvs;
  bool is_absent = false;  ///< Its alpha mask cuts all of it away.
};

GltfMaterial read_gltf_material(std::size_t index, GltfDocument& document, GltfTextures& textures,
                                Encoding encoding);

/// glTF's numbers are linear light. A picture with no sRGB curve needs that curve put on them.
inline Color shown_under(Encoding encoding, Color linear) {
  return encoding == Encoding::Srgb ? linear : srgb_from_linear(linear);
}

}  // namespace nr
