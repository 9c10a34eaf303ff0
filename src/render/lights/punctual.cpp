#include "render/lights/punctual.h"

namespace nr {

Arrival arrival_at(const Light& light, Point at) {
  return std::visit(
      [&](const auto& kind) {
        Arrival arrival = arrival_of<true>(kind, at);
        if (const Beam* beam = beam_of(kind)) {
          arrival.strength *= share_in_beam(*beam, -arrival.toward);
        }
        return arrival;
      },
      light);
}

Color color_of(const Light& light) {
  return std::visit([](const auto& kind) { return kind.color; }, light);
}

bool is_soft(const Light& light) {
  const auto* point = std::get_if<PointLight>(&light);
  return (point != nullptr ? point->radius : std::get<DirectionalLight>(light).spread) > 0;
}

SoftLight::SoftLight(const Light& light)
    : is_directional_(std::holds_alternative<DirectionalLight>(light)) {
  if (const auto* sun = std::get_if<DirectionalLight>(&light)) {
    toward_ = Basis(-sun->direction);
    size_ = 1 - std::cos(radians(sun->spread / 2));
  } else {
    position_ = std::get<PointLight>(light).position;
    size_ = std::get<PointLight>(light).radius;
  }
}

PunctualLights::PunctualLights(const std::vector<PlacedLight>& lights) : lights_(lights) {
  std::vector<LightTree::Item> items;
  std::vector<double> weights;
  for (const PlacedLight& placed : lights) {
    const auto* point = std::get_if<PointLight>(&placed.light);
    const double brightness = length(color_of(placed.light));
    if (point != nullptr && point->attenuation.z > 0) {
      // Within this distance the light hardly fades, as if it were that large.
      const double near = std::sqrt(std::abs(point->attenuation.x) / point->attenuation.z);
      items.push_back({bounds_around(point->position, {near, near, near}),
                       {brightness / point->attenuation.z}});
      fading_.push_back(&placed.light);
    } else {
      weights.push_back(brightness);
      steady_.push_back(&placed.light);
    }
  }
  fading_tree_ = LightTree(items);
  steady_weights_ = Distribution(std::move(weights));
}

std::optional<PunctualLights::Choice> PunctualLights::choose(std::size_t which, Point at,
                                                             double& u) const {
  if (is_few()) {
    return Choice{&lights_[which].light, 1};
  }
  if (which == 0 && steady_weights_.total() > 0) {
    const std::size_t index = steady_weights_.choose(u);
    return Choice{steady_[index], steady_weights_.chance_of(index)};
  }
  const auto choice =
      which == 1 && !fading_.empty() ? fading_tree_.choose({at, {}}, 0, u) : std::nullopt;
  return choice ? std::optional(Choice{fading_[choice->item], choice->chance}) : std::nullopt;
}

}  // namespace nr
