#include "formats/gltf/gltf.h"

#include "formats/gltf/parts.h"

namespace nr {

ModelFile read_gltf(const std::filesystem::path& path, Encoding encoding, Files& files) {
  GltfDocument document(path, files);
  Model model;
  model.path = path;
  read_gltf_meshes(document, encoding, model);
  read_gltf_skins(document, model);
  read_gltf_nodes(document, model);
  read_gltf_animations(document, model);
  read_gltf_cameras(document, model);
  read_gltf_lights(document, encoding, model);
  return {std::move(model), document.take_warnings()};
}

}  // namespace nr
