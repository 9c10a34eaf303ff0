#include "courses/export/plain/stage.h"
#include "math/angle.h"

namespace nr {
namespace {

Bounds bounds_of_shapes(std::span<const PlacedShape> shapes) {
  Bounds bounds;
  for (const PlacedShape& placed : shapes) {
    bounds.include(quick_extent(*placed.node->shape(), placed.world_from_local).box);
  }
  return bounds;
}

/// A long lens, behind all that is finite, and as wide as the parallel view at its middle. Farther
/// off, the courses' floats would no longer resolve the shapes.
Camera from_afar(Camera camera, std::span<const PlacedShape> shapes) {
  constexpr double kWidthsAway = 50;
  const double size = std::get<Orthographic>(camera.lens).size;
  const Bounds bounds = bounds_of_shapes(shapes);
  const double depth = bounds.empty() ? 0 : dot(bounds.center() - camera.center, camera.direction);
  const double distance = std::max(kWidthsAway * size, bounds.empty() ? 0 : length(bounds.size()));
  camera.center = camera.center + (depth - distance) * camera.direction;
  camera.lens = Perspective{2 * degrees(std::atan(size / 2 / distance))};
  return camera;
}

/// The picture's upward axis, as the scene's own edition takes it.
Vector upward_axis(const Camera& camera, CameraAxes rule) {
  const Vector written = camera.written_up.value_or(camera.up);
  if (rule == CameraAxes::UpAsWritten) {
    return written;
  }
  return rule == CameraAxes::UpMadeUnit ? unit(written) : camera.up;
}

void narrow(Camera& camera, double factor) {
  if (auto* lens = std::get_if<Perspective>(&camera.lens)) {
    lens->angle = 2 * degrees(std::atan(factor * std::tan(radians(lens->angle / 2))));
  } else {
    std::get<Orthographic>(camera.lens).size *= factor;
  }
}

/// An `up` of length 1, at right angles to the view, means the same in every course. Only a view
/// that its own edition skews needs another.
void restate_up(Camera& camera, const Span& at, const Translation& translation) {
  constexpr double kSame = 1e-9;
  const CameraAxes rule = translation.source.projection.axes;
  if (rule == CameraAxes::Unnormalised) {
    narrow(camera, dot(camera.written_up.value_or(camera.up), camera.up));
  }
  const Vector axis = upward_axis(camera, rule);
  camera.written_up = axis;
  if (length(upward_axis(camera, translation.target.conventions->projection.axes) - axis) > kSame) {
    translation.losses.note(at, "does not skew a view by its 'up', so this one changes a little");
    camera.written_up = camera.up;
  }
}

}  // namespace

void set_plain_camera(const Stage& stage, std::span<const PlacedShape> shapes,
                      const Translation& translation, PlainScene& scene) {
  const Span at = stage.camera_node != nullptr ? stage.camera_node->span() : Span{};
  scene.camera = stage.camera;
  if (const auto* lens = std::get_if<Perspective>(&stage.camera.lens);
      lens != nullptr && lens->aperture > 0) {
    translation.losses.note(at, "has no aperture, so everything is sharp");
  }
  restate_up(scene.camera, at, translation);
  if (std::holds_alternative<Orthographic>(scene.camera.lens) &&
      !translation.target.has("OrthographicCamera")) {
    translation.losses.note(at, "has no OrthographicCamera, so this becomes a long lens, far away");
    scene.camera = from_afar(scene.camera, shapes);
  }
  const bool is_stretched =
      translation.target.has("width") && scene.size.width != scene.size.height;
  if (is_stretched && !translation.source.projection.stretches) {
    translation.losses.note(
        at, "stretches a picture that is not square; give --size with two equal sides");
  }
}

}  // namespace nr
