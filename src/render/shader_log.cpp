// The shader's notes on a packet of one ray.

#include "render/shader.h"

namespace nr {

RayLog Shader::explain(const RayPacket& one_ray, Color& color) {
  RayLog log;
  log_ = &log;
  PerLane<Color> colors;
  shade(one_ray, colors);
  log_ = nullptr;
  color = colors[*SetBits(one_ray.active)];
  return log;
}

void Shader::log_ray(const Wave& wave, bool is_hit, bool is_lit) {
  const std::size_t lane = *SetBits(wave.packet.active);
  log_->push_back(
      {wave.kind, wave.depth, wave.packet.rays[lane], wave.burdens[lane].share, std::nullopt});
  if (!is_hit) {
    return;
  }
  const Patch& patch = patches_[lane];
  LoggedHit& hit = log_->back().hit.emplace();
  hit.surface = patch.surface;
  hit.route = tracer_.route(lane);
  hit.is_back = patch.is_back;
  hit.is_black = !is_lit;
  if (is_lit) {
    hit.finish = patch.finish;
    hit.ambient = view_.stage.ambient * patch.finish.diffuse;
  }
}

void Shader::log_light(const Wave& wave, const Arrival& arrival, bool is_lit) {
  const std::size_t lane = *SetBits(wave.packet.active);
  const Patch& patch = patches_[lane];
  LoggedLight light{arrival, dot(patch.normal, arrival.toward), {}, {}, {}, std::nullopt};
  if (is_lit) {
    const Reflectance reflectance = reflectance_at(wave, lane, arrival.toward);
    light.reaching = light_[lane];
    light.diffuse = light.reaching * reflectance.diffuse;
    light.specular = light.reaching * reflectance.specular;
  } else if (light.cosine > 0 && !is_black(arrival.color)) {
    light.blocker = shadows_.blocker_of({patch.lit_from, arrival.toward}, arrival.distance);
  }
  log_->back().hit->lights.push_back(light);
}

}  // namespace nr
