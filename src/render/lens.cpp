#include "render/lens.h"

#include "accel/lane_loops.h"
#include "render/warp.h"

namespace nr {
namespace {

double longer_side_of(const Camera& camera) {
  if (const auto* orthographic = std::get_if<Orthographic>(&camera.lens)) {
    return orthographic->size;
  }
  const SineCosine half = sine_cosine(std::get<Perspective>(camera.lens).angle / 2);
  return 2 * half.sine / half.cosine;
}

/// Returns the distance in pixels from -1 to 1 on the scale of `PixelGrid`.
double span_of(int pixels, const View& view) {
  if (view.rules.projection.grid != PixelGrid::EdgeToEdge) {
    return pixels;
  }
  const double sample_side = view.options.sampling.is_threefold ? 1.0 / 3 : 1;
  return pixels > sample_side ? pixels - sample_side : 1;
}

struct PictureAxes {
  Vector right;
  Vector up;
};

PictureAxes picture_axes(const Camera& camera, CameraAxes rule) {
  const Vector right = cross(camera.direction, camera.up);
  const Vector written = camera.written_up.value_or(camera.up);
  switch (rule) {
    case CameraAxes::UpAsWritten:
      return {right, written};
    case CameraAxes::UpMadeUnit:
      return {right, unit(written)};
    case CameraAxes::Unnormalised:
      return {dot(written, camera.up) * right, dot(written, camera.up) * camera.up};
    case CameraAxes::Orthonormal:
      break;
  }
  return {right, camera.up};
}

}  // namespace

Lens::Lens(const View& view)
    : is_orthographic_(std::holds_alternative<Orthographic>(view.stage.camera.lens)),
      center_(view.stage.camera.center),
      forward_(view.stage.camera.direction),
      clipping_(view.stage.camera.clipping) {
  const Projection& projection = view.rules.projection;
  const PictureSize size = view.options.size;
  const auto side_across = [&](int pixels) {
    return longer_side_of(view.stage.camera) / span_of(pixels, view);
  };
  const PictureAxes axes = picture_axes(view.stage.camera, projection.axes);
  pixel_side_ = side_across(std::max(size.width, size.height));
  pixel_right_ = (projection.stretches ? side_across(size.width) : pixel_side_) * axes.right;
  pixel_down_ = -(projection.stretches ? side_across(size.height) : pixel_side_) * axes.up;
  const double shift = projection.grid == PixelGrid::Corners ? 0.5 : 0;
  middle_ = {size.width / 2.0 + shift, size.height / 2.0 - shift};
  if (const auto* lens = std::get_if<Perspective>(&view.stage.camera.lens)) {
    aperture_ = lens->aperture;
    focus_ = lens->focus.value_or(focus_);
  }
}

void Lens::defocus(Uv u, std::size_t lane, RayPacket& packet) const {
  const Ray sharp = packet.rays[lane];
  const Vector offset = aperture_ / 2 * Basis(forward_).to_outer(point_on_disc(u));
  const Vector toward = sharp.direction - dot(sharp.direction, forward_) / focus_ * offset;
  const double slant = length(toward);
  packet.set(lane, {sharp.origin + offset, toward / slant}, slant * packet.t_min[lane],
             slant * packet.t_max[lane]);
}

void Lens::aim(const PerLane<double>& x, const PerLane<double>& y, RayPacket& packet) const {
  const auto across = [&x, &y, lens = *this](std::size_t lane) NESTRAY_LANE_CODE {
    return (x[lane] - lens.middle_.x) * lens.pixel_right_ +
           (y[lane] - lens.middle_.y) * lens.pixel_down_;
  };
  const Ray middle{center_, forward_};
  if (is_orthographic_) {
    // The courses' orthographic cameras also see what is behind them.
    const Clipping range = clipping_.value_or(Clipping{-kInfinity, kInfinity});
    for_lanes(packet.active, [=, &packet](std::size_t lane) NESTRAY_LANE_CODE {
      packet.set(lane, {middle.origin + across(lane), middle.direction}, range.near, range.far);
    });
    return;
  }
  // A camera that stands in a plane, as both do by default, must see past it.
  const double t_min = 0x1p-40 * magnitude(center_) + std::numeric_limits<double>::min();
  const Clipping range = clipping_.value_or(Clipping{});
  for_lanes(packet.active, [=, &packet](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector toward = middle.direction + across(lane);
    const double slant = std::sqrt(dot(toward, toward));
    packet.set(lane, {middle.origin, (1 / slant) * toward}, std::max(t_min, slant * range.near),
               slant * range.far);
  });
}

std::optional<Offset> Lens::place_of(Point point) const {
  // Cramer's rule, since in some editions the three axes are not at right angles.
  const Vector to_point = point - center_;
  const double volume =
      dot(is_orthographic_ ? forward_ : to_point, cross(pixel_right_, pixel_down_));
  if (volume <= 0) {
    return std::nullopt;
  }
  return Offset{middle_.x + dot(to_point, cross(pixel_down_, forward_)) / volume,
                middle_.y + dot(to_point, cross(forward_, pixel_right_)) / volume};
}

void focus_camera(View& view) {
  Camera& camera = view.stage.camera;
  auto* lens = std::get_if<Perspective>(&camera.lens);
  if (lens == nullptr || lens->aperture == 0 || lens->focus) {
    return;
  }
  if (camera.target) {
    lens->focus = length(*camera.target - camera.center);
    return;
  }
  const auto packet = std::make_unique<RayPacket>();
  // These places spiral out from the middle, in case that shows nothing.
  const PictureSize size = view.options.size;
  PerLane<double> x;
  PerLane<double> y;
  for (std::size_t i = 0; i < kLanes; ++i) {
    const auto step = static_cast<double>(i);
    const Vector offset = around_z(0.5 * std::sqrt(step / kLanes), step / std::numbers::phi);
    x[i] = (0.5 + offset.x) * size.width;
    y[i] = (0.5 + offset.y) * size.height;
  }
  packet->active = ~LaneMask{0};
  Lens(view).aim(x, y, *packet);
  Tracer tracer(*view.world, *view.kernel);
  if (const LaneMask hit = tracer.find_closest(*packet); hit != 0) {
    const std::size_t first = *SetBits(hit);
    lens->focus = tracer.distances()[first] * dot(packet->rays.direction[first], camera.direction);
  }
}

}  // namespace nr
