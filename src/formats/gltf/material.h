// Reads a glTF material whole, inside the Phong that stands for it under Whitted's integrator.
#pragma once

#include "formats/gltf/texture.h"
#include "scene/materials/material.h"

namespace nr {

/// Where one texture takes its coordinates from.
struct GltfUvs {
  int set = 0;
  Affine own_from_written;  ///< Acts on (u, v, 0).
  GltfSampler sampler;
};

struct GltfMaterial {
  MaterialPtr plain;
  MaterialPtr with_vertex_colors;
  /// A mesh's `uvs` are those of the base colour's texture, or else of the first. The Phong has no
  /// others.
  GltfUvs uvs;
  std::optional<int> second_set;  ///< A mesh's `second_uvs` are this set, as it is written.
  bool is_absent = false;         ///< Its alpha mask cuts all of it away.
};

GltfMaterial read_gltf_material(std::size_t index, GltfDocument& document, GltfTextures& textures,
                                Encoding encoding);

/// glTF's numbers are linear light. A picture with no sRGB curve needs that curve put on them.
inline Color shown_under(Encoding encoding, Color linear) {
  return encoding == Encoding::Srgb ? linear : srgb_from_linear(linear);
}

}  // namespace nr
