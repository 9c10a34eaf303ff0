// These stages read a glTF file into a Model, in this order.
#pragma once

#include "animation/skeleton/model.h"
#include "formats/gltf/document.h"

namespace nr {

void read_gltf_meshes(GltfDocument& document, Encoding encoding, Model& model);
void read_gltf_skins(GltfDocument& document, Model& model);
void read_gltf_nodes(GltfDocument& document, Model& model);
void read_gltf_animations(GltfDocument& document, Model& model);
void read_gltf_cameras(GltfDocument& document, Model& model);
void read_gltf_lights(GltfDocument& document, Encoding encoding, Model& model);

/// Makes a matrix of sixteen numbers, given column by column.
inline Affine gltf_matrix(std::span<const double> n) {
  return from_columns({n[0], n[1], n[2]}, {n[4], n[5], n[6]}, {n[8], n[9], n[10]},
                      {n[12], n[13], n[14]});
}

}  // namespace nr
