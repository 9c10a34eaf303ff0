#include "render/integrators/direct_light.h"

#include "accel/lane_loops.h"

namespace nr {
namespace {

constexpr std::size_t kAreaLightQueue = 0;
constexpr std::size_t kShapeQueue = 1;
constexpr std::size_t kSkyQueue = 2;
constexpr std::size_t kFirstPunctualQueue = 3;

/// Returns the BSDF's value over the density, weighed against the BSDF's own sample. Light that a
/// smoothed normal and its facet put on different sides is left to that sample.
[[gnu::flatten]] Color weighed_value(const ShadingPoint& at, Vector toward, double pdf) {
  if (!(pdf > 0) || (dot(toward, at.facing) > 0) != (dot(toward, at.bsdf.normal()) > 0)) {
    return {};
  }
  const BsdfValue bsdf = at.bsdf.evaluate(toward);
  return power_heuristic(pdf, bsdf.pdf) / pdf * bsdf.value;
}

}  // namespace

DirectLight::DirectLight(const View& view, const MaterialRules& rules, Media& media)
    : view_(view),
      media_(media),
      scattering_(rules, media),
      punctual_(view.stage.lights),
      punctual_shadows_(view, rules, media),
      tracer_(*view.world, *view.kernel, Culling::None),
      queues_(kFirstPunctualQueue + punctual_.choices()) {
  const SeeThrough through = view.world->top().node->summary().see_through;
  is_all_opaque_ = !through.transmits && !through.is_shadowless;
}

void DirectLight::sample(std::size_t lane, const ShadingPoint& at, Color throughput,
                         const PathStream& stream, std::uint32_t dimension) {
  if (const auto emitter = view_.has_emitters()
                               ? view_.emitters->sample(at.receiver, stream.pair(dimension))
                               : std::nullopt) {
    const Color value = weighed_value(at, emitter->toward, emitter->pdf);
    if (!is_black(value)) {
      const bool goes_through = dot(emitter->toward, at.facing) < 0;
      queue_emitter(lane, goes_through ? at.far_side : at.receiver.point,
                    goes_through ? at.medium_beyond : at.medium, *emitter, throughput * value);
    }
  }
  sample_the_rest(lane, at, throughput, stream, dimension);
}

void DirectLight::sample_emitters_on_matt(LaneMask lanes, const MattPoints& points) {
  for (const std::size_t lane : SetBits(lanes & ~sample_area_lights(lanes, points))) {
    const Receiver receiver = points.receiver(lane);
    const std::optional<EmitterSample> emitter =
        view_.emitters->sample(receiver, points.for_emitters[lane]);
    const double pdf = emitter ? dot(receiver.normal, emitter->toward) * (1 / kPi) : 0;
    if (emitter && pdf > 0) {
      queue_emitter(
          lane, receiver.point, points.medium[lane], *emitter,
          pdf / emitter->pdf * power_heuristic(emitter->pdf, pdf) * points.reflected[lane]);
    }
  }
}

/// Does the same in SIMD for the lanes that choose an area light which a warp fits, and returns
/// them. With the warp, that takes a quarter off a lit room's time to equal error. It must come
/// first, since it writes to idle lanes too.
LaneMask DirectLight::sample_area_lights(LaneMask lanes, const MattPoints& points) {
  LaneMask on_lights = 0;
  for (const std::size_t lane : SetBits(view_.emitters->are_plain_lights() ? lanes : 0)) {
    Uv u = points.for_emitters[lane];
    if (const auto light = view_.emitters->choose_area_light(points.receiver(lane), u.u)) {
      on_lights |= lane_bit(lane);
      chosen_.center.set(lane, light->rectangle->center);
      chosen_.u.set(lane, light->rectangle->u);
      chosen_.v.set(lane, light->rectangle->v);
      chosen_.radiance.set(lane, *light->radiance);
      chosen_.chance[lane] = light->chance;
      chosen_.numbers.set(lane, u);
    }
  }
  const auto rectangle_of = [this](std::size_t lane) NESTRAY_LANE_CODE {
    return Rectangle{chosen_.center[lane], chosen_.u[lane], chosen_.v[lane]};
  };
  const LaneMask behind =
      for_lanes(on_lights, [&points, rectangle_of](std::size_t lane) NESTRAY_LANE_CODE {
        const Rectangle light = rectangle_of(lane);
        return dot(cross(light.u, light.v), light.center - points.point[lane]) >= 0;
      });
  const LaneMask warped =
      for_lanes(on_lights & ~behind, [&points, rectangle_of](std::size_t lane) NESTRAY_LANE_CODE {
        return RectangleWarp::fits(rectangle_of(lane), points.receiver(lane));
      });
  Queue& queue = queues_[kAreaLightQueue];
  queue.media = points.medium;
  queue.rays.active =
      for_lanes(warped, [this, &points, &queue, rectangle_of](std::size_t lane) NESTRAY_LANE_CODE {
        const RectangleWarp warp(rectangle_of(lane), points.receiver(lane));
        const Uv place = warp.place(chosen_.numbers[lane]);
        const Vector offset = warp.offset_to(place);
        const double distance = std::sqrt(dot(offset, offset));
        const Vector toward = (1 / distance) * offset;
        const double own_pdf = chosen_.chance[lane] * warp.pdf(place);
        const double pdf = dot(points.facing[lane], toward) * (1 / kPi);
        const double weight = pdf * own_pdf / (own_pdf * own_pdf + pdf * pdf);
        queue.rays.set(lane, {points.point[lane], toward}, 0,
                       distance - EmitterSample::margin(points.point[lane], distance));
        queue.light.set(lane, weight * points.reflected[lane] * chosen_.radiance[lane]);
        return weight > 0;
      });
  return behind | warped;
}

[[gnu::always_inline]] inline void DirectLight::queue_emitter(std::size_t lane, Point origin,
                                                              Medium medium,
                                                              const EmitterSample& emitter,
                                                              Color weight) {
  const bool is_shape = emitter.radiance == nullptr;
  Queue& queue = queues_[is_shape ? kShapeQueue : kAreaLightQueue];
  queue.rays.add(lane, {origin, emitter.toward}, 0, is_shape ? emitter.farthest : emitter.nearest);
  queue.light.set(lane, is_shape ? weight : weight * *emitter.radiance);
  queue.media[lane] = medium;
  queue.arrival[lane] = emitter.nearest;
}

void DirectLight::sample_the_rest(std::size_t lane, const ShadingPoint& at, Color throughput,
                                  const PathStream& stream, std::uint32_t dimension) {
  const auto numbers_for = [&](std::size_t queue) {
    return stream.pair(dimension + static_cast<std::uint32_t>(queue - kShapeQueue));
  };
  if (view_.samples_sky()) {
    const Sky& sky = view_.stage.sky;
    const Vector toward = view_.sky_sampler->sample(sky, numbers_for(kSkyQueue));
    const Color value = weighed_value(at, toward, view_.sky_sampler->pdf(sky, toward));
    if (!is_black(value)) {
      queue(queues_[kSkyQueue], lane, at, toward, kInfinity,
            throughput * value * sky.toward(toward));
    }
  }
  for (std::size_t i = 0; i < punctual_.choices(); ++i) {
    sample_punctual(i, lane, at, throughput, numbers_for(kFirstPunctualQueue + i));
  }
}

void DirectLight::sample_punctual(std::size_t which, std::size_t lane, const ShadingPoint& at,
                                  Color throughput, Uv u) {
  const std::optional<PunctualLights::Choice> choice =
      punctual_.choose(which, at.receiver.point, u.u);
  if (!choice) {
    return;
  }
  const Light& light = *choice->light;
  const Arrival arrival = arrival_at(light, at.receiver.point);
  // The rough surface before this one has had this light already, straight through the glass.
  const Color value = at.bsdf.evaluate(arrival.toward, !at.has_scattered).value;
  const Vector side = dot(arrival.toward, at.bsdf.normal()) < 0 ? -at.facing : at.facing;
  const Arrival shadow =
      is_soft(light) ? SoftLight(light).arrival(at.receiver.point, side, u) : arrival;
  // A white matt surface shows the colour of a light that it faces, which takes a factor of pi.
  queue(queues_[kFirstPunctualQueue + which], lane, at, shadow.toward, shadow.distance,
        kPi * arrival.strength / choice->chance * throughput * value * color_of(light));
}

void DirectLight::queue(Queue& queue, std::size_t lane, const ShadingPoint& at, Vector toward,
                        double distance, Color light) {
  if (!(length(light) > 0)) {
    return;
  }
  const bool goes_through = at.bsdf.is_two_sided() && dot(toward, at.bsdf.normal()) < 0;
  queue.rays.add(lane, {goes_through ? at.far_side : at.receiver.point, toward}, 0, distance);
  queue.light.set(lane, light);
  queue.media[lane] = goes_through ? at.medium_beyond : at.medium;
}

/// Empties the queue, and returns the lanes that light gets along.
LaneMask DirectLight::trace_queue(std::size_t index, const InteractionLanes& origins) {
  Queue& queue = queues_[index];
  LaneMask lit = queue.rays.active;
  if (lit != 0 && (view_.options.shading.shadows || index < kFirstPunctualQueue)) {
    shadow_rays_ += std::popcount(lit);
    if (index >= kFirstPunctualQueue) {
      lit = trace_punctual(queue, origins);
    } else if (is_all_opaque_ && index != kShapeQueue) {
      lit &= ~tracer_.find_any(queue.rays);
    } else {
      lit = pass_straight_through(queue, index == kShapeQueue);
    }
  }
  queue.rays.active = 0;
  return lit;
}

/// Radiance is not scaled by the index of refraction, so light that passes straight into a denser
/// medium must be. Or a floor under water would give back more than it gets.
LaneMask DirectLight::trace_punctual(Queue& queue, const InteractionLanes& origins) {
  const LaneMask lit =
      punctual_shadows_.lit_lanes(queue.rays, {&origins, &queue.media}, queue.light);
  for (const std::size_t lane : SetBits(lit & punctual_shadows_.walked())) {
    const double ratio = std::min(media_.refraction_index(punctual_shadows_.medium_at_light(lane)) /
                                      media_.refraction_index(queue.media[lane]),
                                  1.0);
    queue.light.set(lane, ratio * ratio * queue.light[lane]);
  }
  return lit;
}

/// These rays pass just what a path would pass without turning. Glass that bends stops them, and
/// its light arrives by the BSDF's samples, as a caustic.
LaneMask DirectLight::pass_straight_through(Queue& queue, bool ends_on_shapes) {
  constexpr int kMostSurfaces = 1000;
  RayPacket& rays = queue.rays;
  LaneMask lit = 0;
  for (int surfaces = 0; rays.active != 0 && surfaces < kMostSurfaces; ++surfaces) {
    const LaneMask hit = tracer_.find_closest(rays);
    tracer_.describe(surfaces_);
    lit |= ends_on_shapes ? 0 : rays.active & ~hit;
    LaneMask passed = 0;
    for (const std::size_t lane : SetBits(rays.active)) {
      const bool is_hit = (hit & lane_bit(lane)) != 0;
      if (queue.media[lane] != Medium::Air) {
        const double distance = (is_hit ? surfaces_.t[lane] : rays.t_max[lane]) - rays.t_min[lane];
        queue.light.set(lane,
                        queue.light[lane] * media_.transmittance(queue.media[lane], distance));
      }
      if (is_hit && ends_on_shapes && surfaces_.t[lane] >= queue.arrival[lane]) {
        const Footprint footprint{rays.rays.direction[lane], 0};
        queue.light.set(lane, queue.light[lane] * share_of_shapes(scattering_.glows_at(
                                                      tracer_, lane, surfaces_[lane], footprint)));
        lit |= lane_bit(lane);
      } else if (is_hit && pass_surface(queue, lane)) {
        passed |= lane_bit(lane);
      }
    }
    rays.active = passed;
  }
  return lit;
}

/// Moves the lane's ray past its hit. Returns whether any light is left.
bool DirectLight::pass_surface(Queue& queue, std::size_t lane) {
  const Material* material = surfaces_.material[lane];
  if (material == nullptr ||
      !(material->see_through.transmits || material->see_through.is_shadowless)) {
    return false;
  }
  const SurfaceInteraction surface = surfaces_[lane];
  Medium& medium = queue.media[lane];
  scattering_.prepare(tracer_, lane, surface, {{queue.rays.rays.direction[lane], 0}, medium, true});
  queue.light.set(lane, queue.light[lane] * scattering_.bsdf().straight());
  medium = scattering_.interface() ? scattering_.interface()->beyond : medium;
  queue.rays.t_min[lane] = tracer_.t_beyond(lane, surface);
  return !is_black(queue.light[lane]);
}

}  // namespace nr
