// The integrator's notes on a packet of one ray.

#include "render/integrators/whitted.h"

namespace nr {

RayLog WhittedIntegrator::explain(const SampleBatch& one_sample, Color& color) {
  const RayPacket& one_ray = one_sample.packet;
  RayLog log;
  log_ = &log;
  const std::size_t lane = *SetBits(one_ray.active);
  if (has_media_ && one_ray.t_min[lane] >= 0) {
    camera_medium_ = media_.start_at(one_ray.rays.origin[lane], tracer_);
  }
  SampleColors samples;
  integrate(one_sample, samples);
  log_ = nullptr;
  color = samples.colors[lane];
  return log;
}

void WhittedIntegrator::log_ray(const Wave& wave, bool is_hit, bool is_lit) {
  const std::size_t lane = *SetBits(wave.packet.active);
  log_->push_back({wave.kind, wave.depth, wave.packet.rays[lane], wave.factor, std::nullopt});
  if (!is_hit) {
    return;
  }

  LoggedHit& hit = log_->back().hit.emplace();
  hit.surface = hits_.surface[lane];
  hit.route = tracer_.route(lane);
  hit.is_back = hits_.back != 0;
  hit.is_black = !is_lit;
  if (is_lit) {
    hit.parameters = *hits_.parameters[lane];
    hit.ambient = view_.stage.ambient * hit.parameters.ambient;
  }
}

void WhittedIntegrator::log_light(const Wave& wave, const Light& light, bool is_lit) {
  const std::size_t lane = *SetBits(wave.packet.active);
  LoggedLight logged;
  logged.toward = points_.toward_light(lane);
  logged.arriving = points_.arriving(lane);
  logged.cosine = points_.cosine(lane);
  if (is_lit) {
    logged.reaching = points_.reaching(lane);
    logged.diffuse = std::max(logged.cosine, 0.0) * logged.reaching * hits_.diffuse[lane];
    logged.specular = highlight_at(wave, lane);
  } else if (logged.cosine > 0 && !is_black(logged.arriving)) {
    logged.blocker = points_.blocker(light, lane);
  }
  log_->back().hit->lights.push_back(logged);
}

void WhittedIntegrator::log_area_light(const Wave& wave) {
  const std::size_t lane = *SetBits(wave.packet.active);
  log_->back().hit->area_lights +=
      points_.cosine(lane) * points_.reaching(lane) * hits_.diffuse[lane] +
      highlight_at(wave, lane);
}

}  // namespace nr
