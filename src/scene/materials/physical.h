// glTF's metal and roughness model, as the path integrator draws it.
#pragma once

#include <array>
#include <memory>

#include "image/texture.h"
#include "scene/shapes/geometry.h"

namespace nr {

/// A texture, and how it lies on a surface.
struct TextureSlot {
  std::shared_ptr<const Texture> texture;  ///< A slot with none counts as white.
  /// Each of the texture's own u and v is a u + b v + c of the surface's, for its row {a, b, c}.
  std::array<Vector, 2> rows{{{1, 0, 0}, {0, 1, 0}}};
  Repeats repeats = {};
  bool uses_second_uvs = false;  ///< The surface's u and v are then a mesh's second pair.

  /// Returns the texture's own coordinates at a point.
  std::array<Coordinate, 2> coordinates_at(const TexturePlace& place) const;
  bool operator==(const TextureSlot&) const = default;
};

struct Physical {
  Color color = grey(0.8);
  double metallic = 0;
  double roughness = 0.5;
  double specular = 1;  ///< This scales what a surface that is no metal mirrors.
  double transmission = 0;
  double refraction_index = 1.5;
  bool is_thin = false;
  Color absorption;         ///< Light keeps exp(-absorption d) of itself over d world units inside.
  double translucency = 0;  ///< This share of the matt light comes out of the other side.
  double clearcoat = 0;
  double clearcoat_roughness = 0;
  Color emissive;

  // Each texture multiplies its field. Those of numbers give the channel that glTF keeps them in.
  TextureSlot color_texture;
  TextureSlot emissive_texture;
  TextureSlot transmission_texture;  ///< Its red counts.
  TextureSlot roughness_texture;     ///< Its green counts.
  TextureSlot metallic_texture;      ///< Its blue counts.
  TextureSlot specular_texture;      ///< Its red counts, as for the next two.
  TextureSlot translucency_texture;
  TextureSlot clearcoat_texture;
  TextureSlot clearcoat_roughness_texture;  ///< Its green counts.
  TextureSlot normal_texture;               ///< Red runs along u, green along v, and blue outward.
  double normal_scale = 1;

  bool has_texture() const;
  bool operator==(const Physical&) const = default;
};

/// Shares a `Physical`, which most materials lack, and compares by its value.
struct PhysicalPtr : std::shared_ptr<const Physical> {
  bool operator==(const PhysicalPtr& other) const {
    return get() != nullptr && other.get() != nullptr ? **this == *other : get() == other.get();
  }
};

/// The textures that a `PhysicalMaterial` names. Any may be null.
struct PhysicalTextures {
  std::shared_ptr<const Texture> color;
  std::shared_ptr<const Texture> normal;
  std::shared_ptr<const Texture> roughness;
};

struct Phong;

/// Reads a `PhysicalMaterial`, as the look that it has under Whitted's integrator. That holds the
/// `Physical` itself.
Phong read_physical(FieldReader& fields, const PhysicalTextures& textures);

/// Returns the nearest that Whitted's integrator can draw, with `physical` attached.
Phong phong_from(const Physical& physical);

/// Returns white for a null texture.
Color mean_texel(const std::shared_ptr<const Texture>& texture);

}  // namespace nr
