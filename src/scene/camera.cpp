#include "scene/camera.h"

#include <fmt/format.h>

namespace nr {
namespace {

Perspective read_perspective(FieldReader& fields) {
  const double angle = fields.number("angle", Perspective{}.angle);
  if (angle <= 0 || angle >= 180) {
    fields.error(
        "angle",
        fmt::format("{} is the field of view in degrees, between 0 and 180, not {:g}; try 40",
                    fields.quoted_word("angle"), angle));
  }
  Perspective lens{angle, fields.length("aperture", 0)};
  if (fields.has("focus")) {
    lens.focus = fields.number("focus", 1);
  }
  if (lens.focus && *lens.focus <= 0) {
    fields.error("focus", "'focus' is the distance that is sharp, and must be more than 0");
  }
  if (lens.focus && !fields.has("aperture")) {
    fields.warning(
        "focus",
        "with no 'aperture' everything is sharp, so 'focus' does nothing; try aperture 0.1");
  }
  return lens;
}

Orthographic read_orthographic(FieldReader& fields) {
  const double size = fields.number("size", Orthographic{}.size);
  if (size <= 0) {
    fields.error("size", "'size' is the width of the view, and must be more than 0");
  }
  return {size};
}

}  // namespace

Camera read_camera(FieldReader& fields, bool is_perspective) {
  Camera camera;
  camera.center = fields.point("center", camera.center);
  camera.direction = read_aim(fields, is_perspective ? "PerspectiveCamera" : "OrthographicCamera",
                              camera.center, camera.direction);
  camera.up = read_up(fields, camera.direction);
  camera.written_up = fields.vector("up", camera.up);
  if (fields.has("lookAt")) {
    camera.target = fields.point("lookAt", {});
  }
  if (is_perspective) {
    camera.lens = read_perspective(fields);
  } else {
    camera.lens = read_orthographic(fields);
  }
  return camera;
}

}  // namespace nr
