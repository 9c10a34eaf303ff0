#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "math/affine.h"
#include "scene/fields.h"

namespace nr {

struct PictureSize {
  int width = 0;
  int height = 0;

  bool operator==(const PictureSize&) const = default;
};

struct Perspective {
  double angle = 40;                           ///< Degrees, across the picture's longer side.
  double aperture = 0;                         ///< The lens's diameter, in world units.
  std::optional<double> focus = std::nullopt;  ///< World units along the view.
};

struct Orthographic {
  double size = 5;  ///< World units, across the picture's longer side.
};

/// A camera sees only what lies between these distances along its view, in world units.
struct Clipping {
  double near = 0;
  double far = kInfinity;
};

struct Camera {
  Point center;
  // Unit vectors at right angles.
  Vector direction{0, 0, -1};
  Vector up{0, 1, 0};
  std::variant<Perspective, Orthographic> lens;
  /// Of any length and at any angle, for the courses that use it so. None is the same as `up`.
  std::optional<Vector> written_up = std::nullopt;
  std::optional<PictureSize> size = std::nullopt;
  /// A model's: it is used only when it is named, or the scene has no camera of its own.
  bool is_spare = false;
  bool is_preferred = false;  ///< Its model uses it before its other cameras.
  std::optional<Clipping> clipping = std::nullopt;
  std::optional<Point> target = std::nullopt;  ///< Its `lookAt`, which is in focus by default.
};

Camera read_camera(FieldReader& fields, bool is_perspective);

/// Where to look from, in place of a scene's camera, whose kind of lens is kept.
struct Lookout {
  Point center;
  Point target;
  Vector up;          ///< This may not lie along the view.
  double width = 40;  ///< The lens's angle, or its size.
};

/// A transform moves and aims a camera, but never skews, mirrors or zooms its picture.
inline Camera operator*(const Affine& outer_from_local, const Camera& camera) {
  Camera moved = camera;
  moved.center = outer_from_local * camera.center;
  moved.direction = unit(outer_from_local * camera.direction);
  moved.up = unit(across(outer_from_local * camera.up, moved.direction));
  const Vector written = camera.written_up.value_or(camera.up);
  moved.written_up =
      dot(written, camera.up) * moved.up + dot(written, camera.direction) * moved.direction;
  if (camera.target) {
    moved.target = outer_from_local * *camera.target;
  }
  if (camera.clipping) {
    const double stretch = length(outer_from_local * camera.direction);
    moved.clipping = {stretch * camera.clipping->near, stretch * camera.clipping->far};
  }
  return moved;
}

/// Returns its keyword in a scene file.
inline std::string_view kind_of(const Camera& camera) {
  return std::holds_alternative<Perspective>(camera.lens) ? "PerspectiveCamera"
                                                          : "OrthographicCamera";
}

}  // namespace nr
