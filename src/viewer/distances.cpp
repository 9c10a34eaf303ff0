#include "viewer/distances.h"

#include <fmt/format.h>

#include "accel/tracer.h"
#include "base/text.h"
#include "render/lens.h"

namespace nr {

std::optional<double> depth_at(const View& view, double x, double y) {
  RayPacket packet;
  packet.active = lane_bit(0);
  const Lens lens(view);
  lens.aim({x}, {y}, packet);
  Tracer tracer(*view.world, *view.kernel);
  if (tracer.find_closest(packet) == 0) {
    return std::nullopt;
  }
  return lens.depth_of(packet.rays.origin[0] + tracer.distances()[0] * packet.rays.direction[0]);
}

DepthOutput depths_across(const View& view) {
  const Lens lens(view);
  Tracer tracer(*view.world, *view.kernel);
  std::vector<double> distances;
  for (std::size_t row = 0; row < kLanes; ++row) {
    PerLane<double> x{};
    PerLane<double> y{};
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      x[lane] = view.options.size.width * (static_cast<double>(lane) + 0.5) / kLanes;
      y[lane] = view.options.size.height * (static_cast<double>(row) + 0.5) / kLanes;
    }
    RayPacket packet;
    packet.active = ~LaneMask{0};
    lens.aim(x, y, packet);
    for (const std::size_t lane : SetBits(tracer.find_closest(packet))) {
      distances.push_back(tracer.distances()[lane]);
    }
  }
  if (distances.empty()) {
    return {"depths.png", 0, 10};
  }
  std::ranges::sort(distances);
  const double near = distances.front();
  const double far =
      std::min(distances.back(), near + 1.5 * (distances[distances.size() * 4 / 5] - near));
  const double margin = std::max(0.05 * (far - near), 1e-3 * std::abs(near) + 1e-9);
  const auto rounded = [](double value) {
    return parse_number(fmt::format("{:.5g}", value)).value_or(0);
  };
  return {"depths.png", rounded(near - std::min(margin, std::abs(near))), rounded(far + margin)};
}

}  // namespace nr
