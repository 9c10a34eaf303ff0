// Materials and meshes. A glTF mesh is a geometry in one material, and shares its numbers with the
// same geometry in another.
#pragma once

#include "exports/gltf/gltf.h"
#include "exports/gltf/output.h"

namespace nr {

/// Returns a colour of the scene as glTF's linear factors, which run from 0 to 1.
std::array<double, 3> gltf_factor(Color color, const GltfSource& source);

class GltfMeshes {
 public:
  GltfMeshes(const GltfSource& source, GltfOutput& output) : source_(source), output_(output) {}

  std::size_t mesh_of(const PlacedGeometry& shape);

 private:
  struct Look {
    std::size_t index = 0;
    bool has_texture = false;
    bool has_vertex_colors = false;
  };

  /// A picture holds colours, numbers, or roughness alone, whose blue must not dim `metallic`.
  enum class Holds { Colors, Numbers, Roughness };

  const Look& look_of(const MaterialPtr& material, const PlacedGeometry& shape);
  Json primitive_of(const GeometryPart& part, const Look& look);
  Json material_json(const Phong& phong, const Span& used_at);
  void add_extensions(const Physical& physical, const Phong& phong, const Span& used_at,
                      Json& material);
  /// Adds nothing for a slot with no texture.
  void add_texture(Json& owner, const char* name, const TextureSlot& slot, Holds holds,
                   const TextureMapping& mapping, const Span& used_at);

  const GltfSource& source_;
  GltfOutput& output_;
  std::map<std::tuple<MaterialPtr, bool, bool>, Look> looks_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> meshes_;
  std::map<std::tuple<const Texture*, Holds, double, double>, std::size_t> images_;
  bool has_added_texture_ = false;
};

}  // namespace nr
