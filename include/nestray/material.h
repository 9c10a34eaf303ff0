#pragma once

#include <concepts>
#include <filesystem>
#include <memory>
#include <optional>

#include "nestray/values.h"

namespace nestray {

/// As a diffuse colour: the grey that `reflective` and `transparent` leave, so white with neither.
inline constexpr Color kRemainder{-1, -1, -1};

/// The fields of the scene language's `Material`.
struct Phong {
  Color diffuse = kRemainder;
  Color specular{};
  double exponent = 1;
  Color reflective{};
  Color transparent{};
  double index_of_refraction = 1;
  Color emissive{};
  bool casts_shadows = true;
  std::filesystem::path texture{};  ///< If any, multiplies `diffuse`.
};

/// The fields of the scene language's `PhysicalMaterial`: glTF's metal and roughness model.
struct PhysicalMaterial {
  std::optional<Color> color{};  ///< By default 0.8, or white under a texture.
  double metallic = 0;
  std::optional<double> roughness{};  ///< By default 0.5, or 1 under a texture.
  double specular = 1;
  double transmission = 0;
  double index_of_refraction = 1.5;
  bool thin = false;
  Color absorption_color{1, 1, 1};  ///< What is left of white after `absorption_distance` inside.
  double absorption_distance = 1;
  double translucency = 0;
  double clearcoat = 0;
  double clearcoat_roughness = 0;
  Color emissive{};
  bool casts_shadows = true;
  std::filesystem::path texture{};
  std::filesystem::path normal_texture{};
  std::filesystem::path roughness_texture{};
};

/// It never changes, and copies share it.
class NESTRAY_API Material {
 public:
  /// Both read their textures now. The second is a template, so that bare braces mean a `Phong`.
  Material(const Phong& phong);
  template <std::same_as<PhysicalMaterial> Physical>
  Material(const Physical& physical) : state_(state_of(physical)) {}

 private:
  friend detail::Access;
  struct State;
  static std::shared_ptr<const State> state_of(const PhysicalMaterial& physical);
  std::shared_ptr<const State> state_;
};

}  // namespace nestray
