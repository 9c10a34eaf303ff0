// Plain values. Angles are degrees everywhere, and rotations are right-handed.
#pragma once

#include <array>
#include <string_view>

#define NESTRAY_API __attribute__((visibility("default")))

namespace nestray {

namespace detail {
struct Access;
}

/// Such as "0.2.0".
NESTRAY_API std::string_view version();

/// A point or a direction.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Vec3&) const = default;
};

/// One is white, but light may go beyond it.
struct Color {
  double r = 0;
  double g = 0;
  double b = 0;

  bool operator==(const Color&) const = default;
};

/// Row by row. It acts on column vectors, so its translation is in entries 3, 7 and 11.
using Matrix = std::array<double, 16>;

/// Under `Srgb`, pictures are written with the sRGB curve, and textures are decoded from it.
enum class Encoding { Linear, Srgb };

}  // namespace nestray
