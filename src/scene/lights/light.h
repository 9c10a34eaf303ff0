#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "image/color.h"
#include "math/affine.h"
#include "scene/fields.h"

namespace nr {

struct DirectionalLight {
  Vector direction{0, -1, 0};  ///< The way the light travels; a unit vector.
  Color color = grey(1);
  double spread = 0;  ///< The full angle of its disc, in degrees, which softens its shadows.
};

/// The cone that a spot light shines in.
struct Beam {
  Vector direction{0, -1, 0};  ///< A unit vector.
  double angle = 45;           ///< The full cone, in degrees.
  double softness = 0.2;       ///< The share of the cone that fades, 0 to 1.
};

struct PointLight {
  Point position;
  Color color = grey(1);
  Vector attenuation{1, 0, 0};  ///< The colour is divided by x + y d + z d^2, d in world units.
  std::optional<Beam> beam;
  double range = kInfinity;  ///< It fades to nothing at this distance, in world units.
  double radius = 0;         ///< This softens its shadows, and leaves its strength alone.
};

using Light = std::variant<DirectionalLight, PointLight>;

DirectionalLight read_directional_light(FieldReader& fields);
/// The caller reads the attenuation, since the courses have words of their own for it.
PointLight read_point_light(FieldReader& fields, Vector attenuation, bool has_beam);

/// A transform moves and aims a light, and scales its radius. It changes neither its strength nor
/// its cone's angle.
Light operator*(const Affine& outer_from_local, const Light& light);

/// Returns its keyword in a scene file.
std::string_view kind_of(const Light& light);

}  // namespace nr
