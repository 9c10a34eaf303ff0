#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "image/picture.h"
#include "math/vector.h"

namespace nr {

/// These name the faces toward +x, -x, +y, -y, +z and -z.
constexpr std::array<std::string_view, 6> kCubeFaces{"right", "left",  "up",
                                                     "down",  "front", "back"};

/// A cube map is six pictures around the scene, infinitely far away.
struct CubeMap {
  std::vector<Picture> faces;  ///< They are in the order of kCubeFaces.
  Encoding encoding = Encoding::Linear;

  /// `direction` is in the world's frame, and of any length.
  Color toward(Vector direction) const;
};

}  // namespace nr
