#pragma once

#include <filesystem>
#include <memory>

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

/// It never changes, and copies share it.
class NESTRAY_API Material {
 public:
  /// Reads its texture now.
  Material(const Phong& phong);

 private:
  friend detail::Access;
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace nestray
