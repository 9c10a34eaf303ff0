#include "render/lights/lit_points.h"

#include "accel/lane_loops.h"

namespace nr {

/// Makes the shadow rays. Returns the lanes that face the light and are within its reach.
template <bool kFades, class Kind>
LaneMask LitPoints::aim_at(const Kind& light, LaneMask lanes, LaneMask from_any_side) {
  color_ = light.color;
  const double start = view_.rules.secondary_start;
  LaneMask facing = for_lanes(lanes, [=, this](std::size_t lane) NESTRAY_LANE_CODE {
    const Arrival arrival = arrival_of<kFades>(light, at_[lane]);
    const double cosine = dot(normal_[lane], arrival.toward);
    rays_.set(lane, {at_[lane], arrival.toward}, start, arrival.distance);
    cosine_[lane] = cosine;
    strength_[lane] = arrival.strength;
    light_.set(lane, arrival.strength * light.color);
    return cosine * arrival.strength > 0;
  });
  for (const std::size_t lane : SetBits(view_.adjust_toward_light ? lanes : 0)) {
    rays_.set(lane, {at_[lane], view_.adjust_toward_light(toward_light(lane))}, start,
              rays_.t_max[lane]);
    cosine_[lane] = dot(normal_[lane], toward_light(lane));
    facing =
        cosine_[lane] * strength_[lane] > 0 ? facing | lane_bit(lane) : facing & ~lane_bit(lane);
  }
  facing |= lanes & from_any_side;
  if (const Beam* beam = beam_of(light)) {
    for (const std::size_t lane : SetBits(facing)) {
      strength_[lane] *= share_in_beam(*beam, -toward_light(lane));
      light_.set(lane, arriving(lane));
      facing &= strength_[lane] > 0 ? facing : ~lane_bit(lane);
    }
  }
  return facing;
}

LaneMask LitPoints::gather(const Light& light, LaneMask lanes, LaneMask from_any_side) {
  LaneMask lit = std::visit(
      [&](const auto& kind) {
        return fades(light) ? aim_at<true>(kind, lanes, from_any_side)
                            : aim_at<false>(kind, lanes, from_any_side);
      },
      light);
  if (view_.options.shading.shadows && lit != 0) {
    shadow_rays_ += std::popcount(lit);
    rays_.active = lit;
    lit = shadows_.lit_lanes(rays_, origins_, light_);
  }
  for_lanes(lit, [this, lit](std::size_t lane) NESTRAY_LANE_CODE {
    gathered_.set(
        lane, gathered_[lane] + only_in(lit, lane, std::max(cosine_[lane], 0.0) * light_[lane]));
  });
  return lit;
}

Route LitPoints::blocker(const Light& light, std::size_t lane) {
  const Arrival arrival =
      std::visit([&](const auto& kind) { return arrival_of<true>(kind, at_[lane]); }, light);
  return shadows_.blocker_of(lane, {at_[lane], arrival.toward}, arrival.distance, origins_);
}

}  // namespace nr
