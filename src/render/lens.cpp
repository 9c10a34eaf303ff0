#include "render/lens.h"

#include "math/angle.h"
#include "trace/lane_loops.h"

namespace nr {
namespace {

double longer_side_of(const Camera& camera) {
  if (const auto* orthographic = std::get_if<Orthographic>(&camera.lens)) {
    return orthographic->size;
  }
  const SineCosine half = sine_cosine(std::get<Perspective>(camera.lens).angle / 2);
  return 2 * half.sine / half.cosine;
}

}  // namespace

Lens::Lens(const Camera& camera, PictureSize size)
    : is_orthographic_(std::holds_alternative<Orthographic>(camera.lens)),
      pixel_side_(longer_side_of(camera) / std::max(size.width, size.height)),
      center_(camera.center),
      forward_(camera.direction),
      pixel_right_(pixel_side_ * cross(camera.direction, camera.up)),
      pixel_down_(-pixel_side_ * camera.up),
      middle_{size.width / 2.0, size.height / 2.0} {}

void Lens::aim(const PerLane<double>& x, const PerLane<double>& y, RayPacket& packet) const {
  const auto across = [&x, &y, lens = *this](std::size_t lane) NESTRAY_LANE_CODE {
    return (x[lane] - lens.middle_.x) * lens.pixel_right_ +
           (y[lane] - lens.middle_.y) * lens.pixel_down_;
  };
  const Ray middle{center_, forward_};
  if (is_orthographic_) {
    // It also sees what is behind it.
    for_lanes(packet.active, [=, &packet](std::size_t lane) NESTRAY_LANE_CODE {
      packet.set(lane, {middle.origin + across(lane), middle.direction}, -kInfinity, kInfinity);
    });
    return;
  }
  // A camera that stands in a plane, as both do by default, must see past it.
  const double t_min = 0x1p-40 * magnitude(center_) + std::numeric_limits<double>::min();
  for_lanes(packet.active, [=, &packet](std::size_t lane) NESTRAY_LANE_CODE {
    const Vector toward = middle.direction + across(lane);
    packet.set(lane, {middle.origin, (1 / std::sqrt(dot(toward, toward))) * toward}, t_min,
               kInfinity);
  });
}

std::optional<Offset> Lens::place_of(Point point) const {
  const double depth = is_orthographic_ ? 1 : depth_of(point);
  if (depth <= 0) {
    return std::nullopt;
  }
  const Vector across = (point - center_) / (depth * pixel_side_);
  return Offset{middle_.x + dot(across, unit(pixel_right_)),
                middle_.y + dot(across, unit(pixel_down_))};
}

}  // namespace nr
