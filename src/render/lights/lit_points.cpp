#include "render/lights/lit_points.h"

#include "accel/lane_loops.h"

namespace nr {
namespace {

constexpr std::size_t kManyLights = 64;
/// A light that brings less than this, a quarter of a byte's step, is dim.
constexpr double kDim = 0x1p-10;

}  // namespace

LitPoints::LitPoints(const View& view, const MaterialRules& rules, Media& media)
    : view_(view),
      shadows_(view, rules, media),
      has_many_lights_(view.stage.lights.size() > kManyLights && view.options.shading.shadows) {
  // A pixel aims at this many shadow rays to a soft light, but a draft of few samples stays quick.
  constexpr std::uint32_t kRaysInAPixel = 64;
  constexpr std::uint32_t kMostRaysInASample = 8;
  const std::vector<PlacedLight>& lights = view.stage.lights;
  if (view.has_emitters() ||
      std::any_of(lights.begin(), lights.end(),
                  [](const PlacedLight& placed) { return is_soft(placed.light); })) {
    const auto samples = static_cast<std::uint32_t>(view.options.sampling.count);
    soft_samples_ =
        std::min(std::bit_ceil((kRaysInAPixel + samples - 1) / samples), kMostRaysInASample);
  }
}

void LitPoints::take_streams(const SampleBatch& batch) {
  for (const std::size_t lane : SetBits(soft_samples_ > 0 ? batch.packet.active : 0)) {
    streams_.set(lane, batch.stream(lane));
  }
}

void LitPoints::start(const ShadowOrigins& origins, int depth) {
  origins_ = origins;
  dimension_ =
      SampleStream::kFirstFree +
      static_cast<std::uint32_t>(static_cast<std::size_t>(depth) * (view_.stage.lights.size() + 1));
  if (has_many_lights_) {
    owed_.fill(kDim / 2);
  }
}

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
  if (has_many_lights_ && fades(light)) {
    lit = thin_out(lit);
  }
  if (soft_samples_ > 0 && is_soft(light)) {
    const SoftLight soft(light);
    lit = soft.is_directional() ? softly_lit<true>(soft, lit) : softly_lit<false>(soft, lit);
  } else {
    rays_.active = lit;
    lit = unshadowed(rays_, light_);
  }
  ++dimension_;
  return add(lit);
}

LaneMask LitPoints::gather_area_light(std::uint32_t sample, LaneMask lanes) {
  rays_.active = 0;
  for (const std::size_t lane : SetBits(lanes)) {
    const std::optional<EmitterSample> emitter = view_.emitters->sample(
        {at_[lane], normal_[lane]}, streams_[lane].part(sample, soft_samples_).pair(dimension_));
    if (emitter && dot(normal_[lane], emitter->toward) > 0) {
      rays_.add(lane, {at_[lane], emitter->toward}, view_.rules.secondary_start, emitter->nearest);
      cosine_[lane] = dot(normal_[lane], emitter->toward);
      light_.set(lane, 1 / (kPi * emitter->pdf * soft_samples_) * *emitter->radiance);
    }
  }
  return add(unshadowed(rays_, light_));
}

/// Dim lights add up until they are worth a shadow ray, and the one that tips the sum then stands
/// for them all. So a point in no shadow is right to within `kDim`, however many lights there are.
LaneMask LitPoints::thin_out(LaneMask lanes) {
  return for_lanes(lanes, [this, lanes](std::size_t lane) NESTRAY_LANE_CODE {
    const Color light = light_[lane];
    const double brought = max_component(light) * std::max(cosine_[lane], kDim);
    const bool is_positive = min_component(light) >= 0;
    const bool is_in = (lanes & kLaneBits[lane]) != 0;
    const bool is_dim = is_in & is_positive & (brought < kDim);
    const double owed = owed_[lane] + (is_dim ? brought : 0);
    const bool is_due = is_dim & (owed >= kDim);
    owed_[lane] = owed - (is_due ? kDim : 0);
    light_.set(lane, (is_due ? kDim / brought : 1) * light);
    return is_due | !is_dim;
  });
}

/// Returns those of the packet's lanes that some light gets along. It may change the packet.
LaneMask LitPoints::unshadowed(RayPacket& rays, TripleLanes<Color>& light) {
  if (!view_.options.shading.shadows || rays.active == 0) {
    return rays.active;
  }
  shadow_rays_ += std::popcount(rays.active);
  return shadows_.lit_lanes(rays, origins_, light);
}

/// Dims the light by the share of it that is in shadow.
template <bool kIsDirectional>
LaneMask LitPoints::softly_lit(const SoftLight& light, LaneMask lanes) {
  LaneMask lit = 0;
  passed_sum_ = {};
  for (std::uint32_t sample = 0; sample < soft_samples_ && lanes != 0; ++sample) {
    for_lanes(lanes, [this, light, sample, count = soft_samples_, dimension = dimension_,
                      start = view_.rules.secondary_start](std::size_t lane) NESTRAY_LANE_CODE {
      const Arrival part = light.arrival<kIsDirectional>(
          at_[lane], as_vector(normal_[lane]), streams_[lane].part(sample, count).pair(dimension));
      soft_rays_.set(lane, {at_[lane], part.toward}, start, part.distance);
      passed_.set(lane, grey(1));
    });
    soft_rays_.active = lanes;
    const LaneMask clear = unshadowed(soft_rays_, passed_);
    for_lanes(clear, [this, clear](std::size_t lane) NESTRAY_LANE_CODE {
      passed_sum_.set(lane, passed_sum_[lane] + only_in(clear, lane, passed_[lane]));
    });
    lit |= clear;
  }
  for_lanes(lit, [this, share = 1.0 / soft_samples_](std::size_t lane) NESTRAY_LANE_CODE {
    light_.set(lane, share * light_[lane] * passed_sum_[lane]);
  });
  return lit;
}

LaneMask LitPoints::add(LaneMask lit) {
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
