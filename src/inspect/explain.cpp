#include "inspect/explain.h"

#include <fmt/format.h>

#include "base/diagnostic.h"
#include "render/integrators/whitted.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

RayPacket packet_for(const View& view, const Pixel& pixel) {
  const PictureSize size = view.options.size;
  if (!whole(size).contains(pixel.x, pixel.y)) {
    fail(fmt::format(
        "the pixel ({}, {}) is outside the picture, which is {} x {}; pixels count from 0", pixel.x,
        pixel.y, size.width, size.height));
  }
  RayPacket packet;
  packet.active = lane_bit(0);
  Lens(view).aim({{pixel.x + 0.5}}, {{pixel.y + 0.5}}, packet);
  return packet;
}

RayPacket packet_for(const View& /*view*/, const Ray& ray) {
  if (!is_finite(unit(ray.direction))) {
    fail("the ray's direction is 0 0 0; --ray takes an origin and then a direction");
  }
  RayPacket packet;
  packet.add(0, {ray.origin, unit(ray.direction)});
  return packet;
}

void follow_route(const Node& root, ExplainedRay& explained) {
  const LoggedHit& hit = *explained.log.hit;
  ExplainedStep step{&root, {}, explained.log.ray};
  Affine local_from_world;
  for (const std::uint32_t index : hit.route) {
    const Node& node = *step.node->children()[index].node;
    const Affine local_from_parent = inverse(node.parent_from_local()).value_or(Affine{});
    local_from_world = local_from_parent * local_from_world;
    step = {&node, step.world_from_local * node.parent_from_local(), local_from_parent * step.ray};
    if (!node.is(GroupKind::Definition)) {
      explained.steps.push_back(step);
    }
  }
  explained.path = path_of(root, hit.route);
  explained.local_point = step.ray.at(hit.surface.t);
  explained.local_normal = unit(normal_out_of(step.world_from_local, hit.surface.outward));
  explained.carried_normal = normal_out_of(local_from_world, explained.local_normal);
}

Color own_color(const LoggedRay& log, const View& view) {
  if (!log.hit) {
    return view.stage.sky.toward(log.ray.direction);
  }
  Color color = log.hit->parameters.emissive + log.hit->ambient;
  for (const LoggedLight& light : log.hit->lights) {
    color += light.diffuse + light.specular;
  }
  return color;
}

std::vector<ExplainedRay> tree_of(const RayLog& log, const View& view) {
  std::vector<ExplainedRay> rays(log.size());
  std::vector<std::size_t> ancestors;
  for (std::size_t i = 0; i < log.size(); ++i) {
    rays[i].log = log[i];
    rays[i].color = own_color(log[i], view);
    if (log[i].hit) {
      follow_route(*view.world->top().node, rays[i]);
    }
    ancestors.resize(static_cast<std::size_t>(log[i].depth));
    if (!ancestors.empty()) {
      rays[ancestors.back()].children.push_back(i);
      rays[i].factor = log[i].factor;
    }
    ancestors.push_back(i);
  }
  for (auto ray = rays.rbegin(); ray != rays.rend(); ++ray) {
    for (const std::size_t child : ray->children) {
      ray->color += rays[child].factor * rays[child].color;
    }
  }
  return rays;
}

}  // namespace

Explanation explain(const View& view, Encoding encoding, const std::variant<Pixel, Ray>& subject) {
  const RayPacket packet =
      std::visit([&](const auto& what) { return packet_for(view, what); }, subject);
  Color color;
  const RayLog log = std::make_unique<WhittedIntegrator>(view)->explain(packet, color);
  Picture pixel(1, 1, {.encoding = encoding, .rounding = view.rules.rounding});
  pixel.set(0, 0, color);
  const Picture::Bytes& bytes = pixel.bytes();
  return {&view,
          tree_of(log, view),
          encoding == Encoding::Srgb ? srgb_from_linear(color) : color,
          {bytes[0], bytes[1], bytes[2]}};
}

}  // namespace nr
